// Bars, and the plots of benchmarks. Rates span many powers of ten, so the scale is logarithmic.

const compact = new Intl.NumberFormat("en", {maximumSignificantDigits: 3});

function withPrefix(value, unit) {
  const power = Math.max(-3, Math.min(4, Math.floor(Math.log10(value || 1) / 3)));
  return `${compact.format(value / 1000 ** power)} ${["n", "µ", "m", "", "k", "M", "G", "T"][power + 3]}${unit}`;
}

// `from` and `to` are fractions of the track.
function span(selector, from, to) {
  const node = element(selector);
  node.style.left = `${100 * from}%`;
  node.style.width = `${100 * (to - from)}%`;
  return node;
}

const plotCell = (...spans) => element("td.plot", element("div.track", spans));

const rateAt = (item, quantile) => item.timing.operations / item.timing[quantile];
const hasRate = (item) => ["low", "median", "high"].every(
    (quantile) => rateAt(item, quantile) > 0 && Number.isFinite(rateAt(item, quantile)));

// Whole powers of ten around the rates.
function decadesOf(cases) {
  const powers = cases.map((item) => Math.log10(rateAt(item, "median")));
  return [Math.ceil(powers.reduce((a, b) => Math.min(a, b))) - 1,
          Math.ceil(powers.reduce((a, b) => Math.max(a, b)))];
}

function timingPlot(all, decades) {
  const cases = all.filter(hasRate);
  if (!cases.length) return null;
  const [least, most] = decades ?? decadesOf(cases);
  const place = (item, quantile) =>
      Math.max(0, Math.min(1, (Math.log10(rateAt(item, quantile)) - least) / (most - least)));
  // A row is labelled with the parameters that tell it from the others.
  const words = (item) => Object.entries(item.parameters).map((pair) => pair.join("="));
  const common = words(cases[0]).filter((word) => cases.every((item) => words(item).includes(word)));
  const label = (item) => words(item).filter((word) => !common.includes(word)).join(" ");
  const ticks = Array.from({length: most - least + 1},
                           (_, step) => element("span", withPrefix(10 ** (least + step), "")));
  return element("div.scroller.tall", element(
      "table.figures.bars.wide",
      element("thead", element(
          "tr", element("th", element("code", common.join(" "))), element("th.number", "Launch"),
          element("th.number", "Operations"), element("th.plot", element("div.ticks", ticks)))),
      element("tbody", cases.map((item) => element(
          "tr",
          element("td", element("code", label(item)), " ", titleOf(whereOf(item))),
          element("td.number", withPrefix(item.timing.median, "s")),
          element("td.number", withPrefix(rateAt(item, "median"), "/s")),
          plotCell(span("div.bar", 0, place(item, "median")),
                   span("div.spread", place(item, "high"), place(item, "low"))))))));
}

function benchmarksOf(all) {
  const cases = all.filter((item) => item.timing && hasRate(item));
  if (!cases.length) return null;
  const decades = decadesOf(cases);
  const tests = [...groupBy(cases, (item) => item.entry)];
  return [
    element("p.muted", "Operations a second at the median launch, on one logarithmic scale; longer",
            " is faster. The thin line spans the quartiles."),
    paged("benchmarks", tests, ([test, members]) => {
      const rates = members.map((item) => rateAt(item, "median")).sort((a, b) => a - b);
      const range = `${withPrefix(rates[0], "/s")} to ${withPrefix(rates.at(-1), "/s")}`;
      return disclosure(`benchmarks ${test}`, [element("b", test), " ", element("span.muted", range)],
                        () => timingPlot(members, decades), test === tests[0][0]);
    }),
  ];
}
