// The tables of what each function compiles to (see instruction_table.py).

// The words are those of the search of all cases. A row for "any type" has every type.
function rowMatcherFor(search) {
  const wanted = parseSearch(search);
  return ([name, types, ...cells]) => isAmong(name, wanted.function) &&
      (types === "any type" || types.split(", ").some((type) => isAmong(type, wanted.type))) &&
      wanted.patterns.every((pattern) => [name, types, ...cells].some((text) => pattern.test(text)));
}

function instructionTable({title, headings, rows, notes}, search) {
  const found = rows.filter(rowMatcherFor(search));
  const count = (search && `${number(found.length)} of `) + plural(rows.length, "row");
  const summary = [title, " ", element("span.muted", count)];
  // A search unfolds the tables in which it finds something.
  return disclosure(`instructions ${title} ${Boolean(search)}`, summary, () => [
    found.length ? element("div.scroller.tall", stackingTable(".instructions", headings, found.map(
        ([name, types, ...cells]) => [link({function: name}, name), types,
                                      ...cells.map((cell) => cell && element("code", cell))])))
                 : element("p", "No row matches."),
    notes.map((note, index) => element("p.muted", `[${index + 1}] ${note}`)),
  ], Boolean(search) && found.length > 0);
}

function instructionsOf(tables) {
  if (!tables.length) return null;
  const holder = element("div");
  const search = element("input", {
    type: "search", placeholder: "Such as: atomicAdd float", "aria-label": "Search the tables",
    input: () => amend({compiles: search.value}, "instructions")});
  let shown = null;
  function follow({compiles = ""}) {
    if (shown === compiles) return;
    search.value = shown = compiles;
    holder.replaceChildren(...tables.map((table) => instructionTable(table, compiles)));
  }
  const node = [
    element("p.muted", "A cell has the call's atomic instruction, or one of these words."),
    definitions(Object.entries(run.forms).map(([form, meaning]) => [element("code", form), meaning])),
    element("div.controls", search), holder];
  return {node, follow};
}
