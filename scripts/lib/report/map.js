// The map of operations, types and scopes. Every case is in one cell, and under one of its marks.

const SCOPES = ["singlethread", "wavefront", "workgroup", "cluster", "agent", "system"];
const TYPES = [
  "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned int", "unsigned long",
  "long long", "unsigned long long", "half", "half2", "bfloat16", "bfloat162", "float", "double"];
const OPERATIONS = [
  "load", "store", "exchange", "compare-exchange", "add", "sub", "inc", "dec", "min", "max", "and",
  "or", "xor", "nand", "fence"];

// The values that the cases have: those of `order` in that order, then any others, then none.
function valuesOf(cases, field, order) {
  const present = new Set(cases.map((item) => item[field]));
  const none = present.delete("") ? [""] : [];
  return [...order.filter((value) => present.delete(value)), ...[...present].sort(), ...none];
}

function mapCell(place, cases, scopes) {
  if (!cases) return element("td");
  const byScope = groupBy(cases, (item) => item.scope);
  const label = [
    titleOf(place), ...scopes.filter((scope) => byScope.has(scope))
        .map((scope) => `${labelOf(scope, "scope")}: ${tally(byScope.get(scope))}`)].join("\n");
  return element("td", element(
      `button.${stateOf(cases)}`,
      {title: label, "aria-label": label, tabindex: -1, click: () => openDialog(place)},
      scopes.map((scope) => element(
          `i.mark.${stateOf(byScope.get(scope) ?? []) ?? "none"}${scope ? "" : ".apart"}`))));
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
    return element("tr", element("th", {scope: "row"}, mark(stateOf(byName.get(name))),
                                 labelOf(name, field)),
                   types.map((type) => mapCell({[field]: name, type}, byType.get(type), scopes)));
  });
  const table = element(
      "table.map", {keydown: moveInMap, focusin: keepTabStop},
      element("thead", element("tr", element("td"),
                               types.map((type) => element("th", {scope: "col"}, labelOf(type, "type"))))),
      element("tbody", rows));
  table.querySelector("button").tabIndex = 0;
  return table;
}

function mapOf(cases) {
  if (!cases.length) return null;
  const scopes = valuesOf(cases, "scope", SCOPES);
  const holder = element("div.scroller.pinned");
  const draw = () => holder.replaceChildren(mapTable(cases, rows.value, scopes));
  function chosen() {
    draw();
    amendLink({rows: rows.value});
  }
  const rows = element("select", {"aria-label": "Rows", change: chosen},
                       element("option", {value: "operation"}, "A row for each operation"),
                       element("option", {value: "function"}, "A row for each function"));
  function follow(place) {
    const wanted = place.rows === "function" ? "function" : "operation";
    if (holder.firstChild && rows.value === wanted) return;
    rows.value = wanted;
    draw();
  }
  const meanings = {fail: "a case fails", error: "a case has no verdict", known: "a known bug",
                    unproven: "a pass vouches for less", pass: "all that ran pass",
                    skip: "all skipped", none: "no case"};
  const node = [
    element("p.muted", "A cell has a mark for each scope, from left to right: ",
            scopes.map((scope) => scope || "and last the cases that name none").join(", "),
            ". Choose a cell to see its cases; the arrow keys move between cells."),
    element("ul.legend", element("li", rows), Object.entries(meanings).map(
        ([state, meaning]) => element("li", mark(state), meaning))),
    holder,
  ];
  return {node, follow};
}
