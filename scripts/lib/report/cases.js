// The run's cases: unpacking them (see report_data.py), and showing one.

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const run = await new Response(stream).json();
  run.cases = run.columns.test.steps.map((_, index) => ({index}));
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

// Counts by verdict, as the header does. Weaker passes and red skips are noted in brackets.
function tally(cases) {
  const byVerdict = groupBy(cases, (item) => item.verdict);
  return VERDICTS.filter((verdict) => byVerdict.has(verdict)).map((verdict) => {
    const all = byVerdict.get(verdict);
    const marked = all.filter((item) => item.state !== verdict).length;
    const remark = marked ? ` (${number(marked)} ${verdict === "pass" ? "weaker" : "red"})` : "";
    return `${number(all.length)} ${verdict}${remark}`;
  }).join(", ");
}

const DRAFT_LABEL = "Known-issue entry, if the toolchain is at fault";

// In a run of several machines or GPUs, these tell the results of one case apart.
const whereOf = ({part, gpu}) => ({...(part && {part}), ...(gpu && {gpu})});

function caseDetails(item) {
  const facts = [
    item.verdict, item.kind, item.explanation, item.reason,
    item.bug && link({bug: item.bug}, item.bug),
    item.compiler, item.time && `${Number(item.time)} s`, item.seed && `seed ${item.seed}`,
    link({test: item.test, case: item.case, ...whereOf(item)}, "Link to this case")];
  return [
    element("p.muted", joined(facts, " · ")),
    item.message && element("pre", item.message),
    item.histogram && litmusResult(item),
    item.timing && timingPlot([item]),
    item.replay && copyable("Replay", replayOf(item)),
    item.draft && copyable(DRAFT_LABEL, item.draft),
  ];
}

// `list` is the key of the list that has the row.
function caseRow(list, item, opensFirst = false) {
  const where = titleOf(whereOf(item));
  return disclosure(
      `${list} ${item.index}`,
      [mark(item.state), item.test, where && [" ", element("span.where", where)],
       element("code.case-name", item.case)],
      () => caseDetails(item), opensFirst);
}
