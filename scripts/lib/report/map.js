// The map of operations, types and scopes.

const SCOPES = ["singlethread", "wavefront", "workgroup", "cluster", "agent", "system"];
const TYPES = [
  "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned int", "unsigned long",
  "long long", "unsigned long long", "half", "half2", "bfloat16", "bfloat162", "float", "double"];
const OPERATIONS = [
  "load", "store", "exchange", "compare-exchange", "add", "sub", "inc", "dec", "min", "max", "and",
  "or", "xor", "nand"];

// The values that the cases have: those of `order` in that order, and then any others.
function valuesOf(cases, field, order) {
  const present = new Set(cases.map((item) => item[field]));
  return [...order.filter((value) => present.delete(value)), ...[...present].sort()];
}

function mapCell(title, cases, scopes) {
  if (!cases) return element("td");
  const byScope = groupBy(cases, (item) => item.scope);
  const label = [title, ...scopes.filter((scope) => byScope.has(scope))
      .map((scope) => `${scope}: ${tally(byScope.get(scope))}`)].join("\n");
  return element("td", element(
      `button.${stateOf(cases)}`,
      {title: label, "aria-label": label, tabindex: -1,
       click: () => openDialog(title, caseBrowser(cases))},
      scopes.map((scope) => element(`i.mark.${stateOf(byScope.get(scope) ?? []) ?? "none"}`))));
}

// The map is one stop for the Tab key, and the arrow keys move within it.
function moveInMap(event) {
  const step = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]}[event.key];
  const from = event.target.closest("td");
  if (!step || !from) return;
  event.preventDefault();
  let [row, column] = [from.parentNode.rowIndex, from.cellIndex];
  for (let cell = from; cell;) {
    cell = event.currentTarget.rows[row += step[0]]?.cells[column += step[1]];
    const button = cell?.querySelector("button");
    if (button) return button.focus();
  }
}

function keepTabStop(event) {
  event.currentTarget.querySelector("[tabindex='0']").tabIndex = -1;
  event.target.tabIndex = 0;
}

function mapTable(cases, field, scopes) {
  const types = valuesOf(cases, "type", TYPES);
  const byName = groupBy(cases, (item) => item[field]);
  const rows = valuesOf(cases, field, OPERATIONS).map((name) => {
    const byType = groupBy(byName.get(name), (item) => item.type);
    return element("tr", element("th", {scope: "row"}, name),
                   types.map((type) => mapCell(`${name}, ${type}`, byType.get(type), scopes)));
  });
  const table = element(
      "table.map", {keydown: moveInMap, focusin: keepTabStop},
      element("thead", element("tr", element("td"),
                               types.map((type) => element("th", {scope: "col"}, type)))),
      element("tbody", rows));
  table.querySelector("button").tabIndex = 0;
  return table;
}

function mapOf(all) {
  const cases = all.filter((item) => item.operation && item.type && item.scope);
  if (!cases.length) return null;
  const scopes = valuesOf(cases, "scope", SCOPES);
  const holder = element("div.scroller");
  const draw = () => holder.replaceChildren(mapTable(cases, rows.value, scopes));
  const rows = element("select", {"aria-label": "Rows", change: draw},
                       element("option", {value: "operation"}, "A row for each operation"),
                       element("option", {value: "function"}, "A row for each function"));
  draw();
  const meanings = {fail: "a case fails", known: "a known issue", pass: "all that ran pass",
                    skip: "all skipped", none: "no case"};
  return [
    element("p.muted", `A cell has a mark for each scope, from left to right: ${scopes.join(", ")}.`,
            " Choose a cell to see its cases; the arrow keys move between cells."),
    element("ul.legend", element("li", rows), Object.entries(meanings).map(
        ([state, meaning]) => element("li", mark(state), meaning))),
    holder,
  ];
}
