// The run's cases: unpacking them (see report_data.py), and showing one or a list.

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const run = await new Response(stream).json();
  run.cases = run.columns.test.steps.map(() => ({}));
  for (const [name, {values, steps}] of Object.entries(run.columns)) {
    let index = 0;
    steps.forEach((step, row) => { run.cases[row][name] = values[index += step]; });
  }
  for (const name of ["seed", "histogram", "timing", "known_issue_draft"]) {
    for (const [row, value] of Object.entries(run[name])) run.cases[row][name] = value;
  }
  return run;
}

const replayOf = (item) =>
    item.replay.replace(/[\x01\x02]/g, (sign) => sign === "\x01" ? item.test : item.case);

const stateOf = (cases) => STATES.find((state) => cases.some((item) => item.state === state));

function tally(cases) {
  const groups = groupBy(cases, (item) => item.state);
  return STATES.filter((state) => groups.has(state))
      .map((state) => `${number(groups.get(state).length)} ${state}`).join(", ");
}

const DRAFT_LABEL = "Known-issue entry, if the toolchain is at fault";

function caseDetails(item) {
  const facts = [
    item.verdict, item.kind, item.known_issue, item.part, item.gpu && `GPU ${item.gpu}`,
    item.compiler, item.time && `${Number(item.time)} s`, item.seed && `seed ${item.seed}`];
  return [
    element("p.muted", facts.filter(Boolean).join(" · ")),
    item.message && element("pre", item.message),
    item.histogram && histogram(item.histogram),
    item.timing && timingPlot([item]),
    item.replay && copyable("Replay", replayOf(item)),
    item.known_issue_draft && copyable(DRAFT_LABEL, item.known_issue_draft),
  ];
}

const caseRow = (item, open = false) => disclosure(
    [mark(item.state), item.test, element("code.case-name", item.case)],
    () => caseDetails(item), open);

const SEARCHED = ["test", "case", "message", "kind", "known_issue", "part"];

// A list that can be narrowed by words, verdict and scope. The worst cases come first.
function caseBrowser(cases, size = PAGE_SIZE) {
  const byState = groupBy(cases, (item) => item.state);
  const sorted = STATES.flatMap((state) => byState.get(state) ?? []);
  const menu = (field, label) => element(
      "select", {"aria-label": label, change: update},
      element("option", {value: ""}, `Any ${label}`),
      [...groupBy(sorted, (item) => item[field]).keys()].filter(Boolean)
          .map((value) => element("option", value)));
  const search = element("input", {
    type: "search", "aria-label": "Search", input: update,
    placeholder: "Words from a test, case or message, such as: atomicMin space=shared"});
  const [state, scope] = [menu("state", "verdict"), menu("scope", "scope")];
  const status = element("p.muted", {role: "status"});
  const list = element("div");

  function update() {
    const patterns = search.value.split(/\s+/).filter(Boolean)
        .map((word) => new RegExp(word.replace(/[^\w]/g, "\\$&"), "i"));
    const found = sorted.filter((item) =>
        (!state.value || item.state === state.value) &&
        (!scope.value || item.scope === scope.value) &&
        patterns.every((pattern) => SEARCHED.some((field) => pattern.test(item[field]))));
    status.textContent = found.length ? `${plural(found.length, "case")}: ${tally(found)}`
                                      : "No case matches.";
    list.replaceChildren(paged(found, (item) => caseRow(item), size));
  }
  update();
  return element("div", element("div.controls", search, state, scope), status, list);
}

const browseButton = (title, cases) => element(
    "button", {click: () => openDialog(title, caseBrowser(cases))},
    `Browse ${plural(cases.length, "case")}`);
