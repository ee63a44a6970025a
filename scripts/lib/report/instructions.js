// The tables of what each function compiles to (see instruction_table.py).

function instructionTable({headings, rows, notes}) {
  const body = element("tbody");
  const show = (words) => body.replaceChildren(...rows
      .filter((row) => words.every((word) => row.join(" ").toLowerCase().includes(word)))
      .map(([name, types, ...cells]) => element(
          "tr", element("td", link({function: name}, name)), element("td", types),
          cells.map((cell) => element("td", element("code", cell))))));
  show([]);
  const search = element("input", {
    type: "search", placeholder: "atomicAdd float", "aria-label": "Show only rows with these words",
    input: () => show(search.value.toLowerCase().split(" "))});
  return [
    element("div.controls", search),
    element("div.scroller.tall", element(
        "table.figures.instructions",
        element("thead", element("tr", headings.map((heading) => element("th", heading)))), body)),
    notes.map((note, index) => element("p.muted", `[${index + 1}] ${note}`))];
}

const instructionsOf = (tables) => tables.length > 0 &&
    tables.map((table) => disclosure(table.title, () => instructionTable(table)));
