// The map of operations, types and scopes. Its axes are the catalog's, so a test that has other
// words in its parameters cannot widen it. Every case is in one cell, and under one of its marks.

const MEANINGS = {fail: "a case fails", error: "a case has an error", known: "a known bug",
                  fixed: "a known issue is fixed", weaker: "a weaker pass", pass: "all that ran pass",
                  skip: "all skipped", none: "no case"};

// These topics try one type in place of all, or many in one case. Under the types, one bug of
// ordering would colour a whole column, or the whole map. So they have columns of their own.
const TOPIC_COLUMNS = {memorder: "litmus", lowering: "lowering", negative: "negative",
                       generated: "", audit: ""};

function placeOnMap(cases) {
  const {operations, types, scopes} = run.catalog;
  for (const item of cases) {
    item.row = operations.includes(item.operation) ? item.operation : "";
    item.column = Object.hasOwn(TOPIC_COLUMNS, item.topic) ? TOPIC_COLUMNS[item.topic]
        : types.includes(item.type) && scopes.includes(item.scope) ? item.type : "";
  }
}

const isType = (column) => run.catalog.types.includes(column);

// Those values of `order` that some case has, and then the empty one.
function valuesOf(cases, field, order) {
  const present = new Set(cases.map((item) => item[field]));
  return [...new Set([...order, ""])].filter((value) => present.has(value));
}

function mapCell(place, cases, scopes) {
  if (!cases) return element("td");
  const byScope = groupBy(cases, (item) => item.scope);
  const marked = isType(place.column) ? scopes.map((scope) => [`${scope}: `, byScope.get(scope)])
                                      : [["", cases]];
  const label = [titleOf(place), ...marked.filter(([, some]) => some)
      .map(([scope, some]) => scope + tally(some))].join("\n");
  return element("td", element(
      `button.${stateOf(cases)}`,
      {title: label, "aria-label": label, "data-heading": labelOf(place.column, "column"), tabindex: -1,
       click: () => go(place)},
      marked.map(([, some]) => element(`i.mark.${some ? stateOf(some) : "none"}`))));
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
  const columns = valuesOf(cases, "column", [...run.catalog.types, ...Object.values(TOPIC_COLUMNS)]);
  const names = field === "row" ? run.catalog.operations : distinct(cases, field).sort();
  const byName = groupBy(cases, (item) => item[field]);
  const rows = valuesOf(cases, field, names).map((name) => {
    const byColumn = groupBy(byName.get(name), (item) => item.column);
    return element("tr", element("th", {scope: "row"}, labelOf(name, field)), columns.map(
        (column) => mapCell({[field]: name, column}, byColumn.get(column), scopes)));
  });
  const table = element(
      "table.map", {keydown: moveInMap, focusin: keepTabStop},
      element("thead", element("tr", element("td"), columns.map(
          (column) => element("th", {scope: "col"}, labelOf(column, "column"))))),
      element("tbody", rows));
  table.querySelector("button").tabIndex = 0;
  return table;
}

function mapOf(cases) {
  if (!cases.length) return null;
  const scopes = valuesOf(cases.filter((item) => isType(item.column)), "scope", run.catalog.scopes);
  const holder = element("div.scroller.pinned");
  const rows = element("select", {"aria-label": "Rows", change: () => amend({rows: rows.value}, "map")},
                       element("option", {value: ""}, "A row for each operation"),
                       element("option", {value: "function"}, "A row for each function"));
  let shown = null;
  function follow(place) {
    rows.value = place.rows === "function" ? "function" : "";
    if (shown === rows.value) return;
    shown = rows.value;
    holder.replaceChildren(mapTable(cases, shown || "row", scopes));
  }
  const node = [
    element("p.muted",
            scopes.length > 0 && ["Under a type, a cell shows the value tests, with a mark for each scope",
                                  ` in this order: ${scopes.join(", ")}. `],
            "Choose a cell to see its cases."),
    element("ul.legend", element("li", rows), Object.entries(MEANINGS).map(
        ([state, meaning]) => element("li", mark(state), meaning))),
    holder,
  ];
  return {node, follow};
}
