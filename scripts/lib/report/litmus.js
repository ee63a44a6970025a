// Litmus tests, and the programs that have a control too.

function histogram(rows) {
  const most = rows.reduce((largest, row) => Math.max(largest, row.count, row.control), 1);
  const cells = (count, selector) => [
    element("td.number", number(count)),
    plotCell(span(selector, 0, Math.log1p(count) / Math.log1p(most)))];
  return element("div.scroller", element(
      "table.figures.bars",
      element("thead", element("tr", element("th", "Outcome"), element("th.number", "Test"),
                               element("td"), element("th.number", "Control"), element("td"))),
      element("tbody", rows.map((row) => element(
          row.forbidden && row.count ? "tr.fail" : "tr",
          element("td", element("code", row.outcome), " ",
                  row.forbidden && element("span.forbidden", "forbidden")),
          cells(row.count, "div.bar"), cells(row.control, "div.bar.control"))))));
}

const forbiddenIn = (item, side) =>
    item.histogram.reduce((sum, row) => sum + (row.forbidden ? row[side] : 0), 0);

function litmusResult(item) {
  const [inTest, inControl] = ["count", "control"].map((side) => forbiddenIn(item, side));
  const test = inTest ? `The test showed a forbidden outcome ${plural(inTest, "time")}.`
                      : "The test never showed a forbidden outcome.";
  const control = inControl && !item.weaker
      ? `Its control failed ${plural(inControl, "time")}, so this device can show the bug.`
      : `Its control never failed${inTest ? "." : ", so the test may be unable to fail on this device."}`;
  return [element("p.control-result", `${test} ${control}`), histogram(item.histogram)];
}

function controlsOf(cases) {
  const passes = cases.filter((item) => item.verdict === "pass");
  const weaker = passes.filter((item) => item.weaker).length;
  return passes.length > 0 && `The control failed, as it should, for ${number(passes.length - weaker)} ` +
      `of ${number(passes.length)} passes, and never failed for ${number(weaker)}.`;
}

// A test opens on its most telling case: the worst failure, or else the liveliest control.
function litmusTest([name, cases], opensFirst) {
  const [first] = cases.filter((item) => item.histogram).sort((a, b) =>
      forbiddenIn(b, "count") - forbiddenIn(a, "count") ||
      forbiddenIn(b, "control") - forbiddenIn(a, "control"));
  return disclosure(
      `litmus ${name}`,
      [mark(stateOf(cases)), element("b", name), " ", element("span.muted", tally(cases))],
      () => [element("p", controlsOf(cases)),
             first && [element("h3", "One of its cases"),
                       element("p", first.test, " ", element("code.muted", first.case)),
                       litmusResult(first)],
             browseButton({litmus: name}, cases.length)],
      opensFirst);
}

function litmusOf(all) {
  const cases = all.filter((item) => item.litmus);
  const rank = ([, some]) => STATES.indexOf(stateOf(some));
  // Most generated families have few cases, and would push the built tests off the first page.
  const tests = [...groupBy(cases, (item) => item.litmus)].sort(
      (a, b) => rank(a) - rank(b) || b[1].length - a[1].length);
  return tests.length > 0 && [
    element("p.muted", "Each case runs beside its control, which is the same test without its ordering.",
            " A control that fails shows that the test could have failed too. If it never fails, the",
            " pass is a weaker one. The bars have a logarithmic scale."),
    element("p.total", `${plural(cases.length, "case")}: ${tally(cases)}. `, controlsOf(cases)),
    paged("litmus", tests, (test) => litmusTest(test, test === tests[0])),
    run.weaker.program && element(
        "p", "Generated programs, idioms and barriers have controls too, and are not counted above: ",
        link({weaker: "program"}, run.weaker.program), "."),
  ];
}
