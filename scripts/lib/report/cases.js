// The run's cases: unpacking them (see report_data.py), and showing one.

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const run = await new Response(stream).json();
  run.cases = run.columns.test.steps.map(() => ({}));
  for (const [name, {values, steps}] of Object.entries(run.columns)) {
    let index = 0;
    steps.forEach((step, row) => { run.cases[row][name] = values[index += step]; });
  }
  for (const [name, rows] of Object.entries(run.sparse)) {
    for (const [row, value] of Object.entries(rows)) run.cases[row][name] = value;
  }
  placeWholeTestResults(run.cases);
  return run;
}

// A result of a whole test, such as a crash between cases, belongs where all its cases do.
function placeWholeTestResults(cases) {
  const byTest = groupBy(cases, (item) => item.test);
  for (const whole of cases.filter((item) => item.case === "*")) {
    for (const field of ["function", "operation", "type"]) {
      const values = distinct(byTest.get(whole.test), field);
      if (values.length === 1) whole[field] = values[0];
    }
  }
}

const distinct = (cases, field) => [...new Set(cases.map((item) => item[field]))].filter(Boolean);

const replayOf = (item) =>
    item.replay.replace(/[\x01\x02]/g, (sign) => sign === "\x01" ? item.test : item.case);

const stateOf = (cases) => STATES.find((state) => cases.some((item) => item.state === state));

function tally(cases) {
  const groups = groupBy(cases, (item) => item.state);
  return STATES.filter((state) => groups.has(state))
      .map((state) => `${number(groups.get(state).length)} ${state}`).join(", ");
}

const DRAFT_LABEL = "Known-issue entry, if the toolchain is at fault";

function evidenceOf(id) {
  const issue = run.issues.find((each) => each.id === id || each.bug === id);
  if (!issue) return element("p.muted", "These results were stored without the entry's evidence.");
  const facts = [issue.owner && `Owner: ${issue.owner}`, issue.expires && `Expires: ${issue.expires}`];
  return [element("p.evidence", element("b", "Evidence: "), withLinks(issue.evidence)),
          element("p.muted", facts.filter(Boolean).join(" · "))];
}

function caseDetails(item) {
  const facts = [
    item.verdict, item.kind, item.explanation, item.reason,
    item.bug && link({bug: item.bug}, item.bug),
    item.part, item.gpu && `GPU ${item.gpu}`, item.compiler, item.time && `${Number(item.time)} s`,
    item.seed && `seed ${item.seed}`, link({test: item.test, case: item.case}, "Link to this case")];
  return [
    element("p.muted", facts.filter(Boolean).map((fact, index) => [index > 0 && " · ", fact])),
    item.message && element("pre", item.message),
    item.histogram && histogram(item.histogram),
    item.timing && timingPlot([item]),
    item.replay && copyable("Replay", replayOf(item)),
    item.draft && copyable(DRAFT_LABEL, item.draft),
  ];
}

const caseRow = (item, open = false) => disclosure(
    [mark(item.state), item.test, element("code.case-name", item.case)],
    () => caseDetails(item), open);
