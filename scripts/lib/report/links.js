// What the page shows is in its address, so that a link, Back and a reload all keep it.
//
//   #search=atomicMin&state=fail    the list of all cases, narrowed
//   #operation=min&type=float       a dialog of the cases with these fields; it can be narrowed too
//   #failures=2                     a dialog of that section's second group
//   #rows=function                  the map's rows
//   #map                            a section

const FIELDS = ["litmus", "operation", "function", "type", "test", "case", "bug", "known_issue", "reason",
                "part", "gpu"];
const GROUPED = {failures: "causes", errors: "errors", skips: "skips", notes: "notes"};

const dialog = document.querySelector("dialog");
let behindDialog = {};  // the place to which closing it returns
let amending = false;
let views = [];  // the parts of the page that follow that place

const currentPlace = () => Object.fromEntries(
    location.hash.includes("=") ? new URLSearchParams(location.hash.slice(1)) : []);

const addressOf = (place) => `#${new URLSearchParams(place)}`;

const link = (place, text) => element("a", {href: addressOf(place)}, text);

function go(place) {
  history.pushState(null, "", addressOf(place));
  showPlace();
}

// A search is one step in the history, however many keys it took.
function amendLink(changes) {
  const place = {...(dialog.open ? currentPlace() : behindDialog), ...changes};
  for (const name of Object.keys(changes)) {
    if (!place[name]) delete place[name];
  }
  if (!dialog.open) behindDialog = place;
  history[amending ? "replaceState" : "pushState"](null, "", addressOf(place));
  amending = true;
}

const openDialog = (place) => go({...place, ...(behindDialog.rows && {rows: behindDialog.rows})});

const browseButton = (place, count) => element(
    "button", {click: () => openDialog(place)}, `Browse ${plural(count, "case")}`);

const labelOf = (value, field) => !value ? `no ${field}` : field === "gpu" ? `GPU ${value}` : value;

const fieldsOf = (place) => FIELDS.filter((field) => field in place);

const titleOf = (place) => fieldsOf(place).map((field) => labelOf(place[field], field)).join(", ");

// The title and the cases of a place's dialog, if it has one.
function selectionOf(place) {
  for (const [section, list] of Object.entries(GROUPED)) {
    if (!(section in place)) continue;
    const group = run[list][place[section] - 1];
    return [group?.title ?? "No such group", (group?.rows ?? []).map((row) => run.cases[row])];
  }
  const fields = fieldsOf(place);
  return fields.length > 0 && [
    titleOf(place),
    run.cases.filter((item) => fields.every((field) => item[field] === place[field]))];
}

function showPlace() {
  const place = currentPlace();
  const selection = selectionOf(place);
  amending = false;
  if (selection) {
    const [title, cases] = selection;
    const browser = caseBrowser(cases);
    browser.follow(place);
    if (!dialog.open && place.rows) behindDialog = {...behindDialog, rows: place.rows};
    dialog.replaceChildren(element(
        "div",
        element("div.dialog-head", element("h2", {id: "dialog-title"}, title),
                element("button", {click: () => go(behindDialog)}, "Close")),
        (place.bug ?? place.known_issue) && cases.length > 0 &&
            evidenceOf(place.bug ?? place.known_issue), browser.node));
    if (dialog.open) dialog.querySelector("button").focus();
    else dialog.showModal();
  } else {
    dialog.close();
    // Going to a section keeps the search and the rows.
    if (!document.getElementById(location.hash.slice(1))) behindDialog = place;
  }
  for (const view of views) view.follow(behindDialog);
}

function followLinks(parts) {
  views = parts.filter(Boolean);
  addEventListener("hashchange", showPlace);
  // The Escape key closes the dialog and leaves the address as it was.
  dialog.addEventListener("close", () => {
    if (!dialog.open && selectionOf(currentPlace())) go(behindDialog);
  });
  showPlace();
  const searches = ["search", "state", "scope"].some((name) => name in behindDialog);
  document.getElementById(searches ? "cases" : location.hash.slice(1))?.scrollIntoView();
}
