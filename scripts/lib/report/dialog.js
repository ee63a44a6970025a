// The dialog, which lists the cases of a cell, a group, a bug, a GPU or one name.

const FIELDS = ["weaker", "litmus", "row", "operation", "function", "column", "type", "test", "case",
                "bug", "known_issue", "reason", "part", "gpu"];
// The sections whose groups are numbered, and where the run has those groups.
const GROUPED = {failures: "causes", errors: "errors", skips: "skips", notes: "notes"};

const dialog = document.querySelector("dialog");
const dialogBody = () => dialog.open ? dialog.querySelector(".dialog-body") : null;

const fieldsOf = (place) => FIELDS.filter((field) => field in place);
const groupedIn = (place) => Object.keys(GROUPED).find((section) => section in place);
const opensDialog = (place) => Boolean(groupedIn(place)) || fieldsOf(place).length > 0;

function labelOf(value, field) {
  if (!value) return {row: "other tests", column: "other"}[field] ?? `no ${field}`;
  return field === "gpu" ? `GPU ${value}` : field === "weaker" ? run.weaker[value] ?? value : value;
}

const titleOf = (place) => fieldsOf(place).map((field) => labelOf(place[field], field)).join(", ");

const casesOf = (group) => group.rows.map((row) => run.cases[row]);

const browseButton = (place, count) => element(
    "button", {click: () => go(place)}, `Browse ${plural(count, "case")}`);

function selectionOf(place) {
  const section = groupedIn(place);
  const group = section && (run[GROUPED[section]][place[section] - 1] ??
                            {title: `There is no group ${place[section]} of ${section}`, rows: []});
  const fields = fieldsOf(place);
  return {
    title: [titleOf(place), group?.title].filter(Boolean).join(": "),
    cases: (group ? casesOf(group) : run.cases).filter(
        (item) => fields.every((field) => item[field] === place[field]))};
}

const closeDialog = () => go(pagePlace, {staysPut: true});

function showDialog(place, notice) {
  if (!opensDialog(place)) return dialog.close();
  const {title, cases} = selectionOf(place);
  const bug = place.bug ?? place.known_issue;
  const list = caseBrowser(cases, `dialog ${title}`);
  list.follow(place);
  dialog.replaceChildren(
      element("div.dialog-head", element("h2", {id: "dialog-title"}, title),
              element("button", {click: closeDialog}, "Close")),
      element("div.dialog-body", notice && element("p.notice", notice),
              bug && aboutBug(bug, "dialog"), list.node));
  if (dialog.open) dialog.querySelector("button").focus();
  else dialog.showModal();
}

// The Escape key closes the dialog by itself, and would leave the address as it was.
dialog.addEventListener("close", () => !dialog.open && opensDialog(currentPlace()) && closeDialog());
