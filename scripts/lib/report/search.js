// A list of cases that can be narrowed by words, verdict and scope.

const SEARCHED = ["test", "case", "message", "kind", "reason", "explanation", "bug", "known_issue",
                  "part"];
const LONGEST_TYPE = 3;  // in words

// The run's functions and types, by their names in lower case.
const namesIn = (cases) => new Map([
  ...distinct(cases, "function").map((name) => [name.toLowerCase(), ["function", name]]),
  ...[...TYPES, ...distinct(cases, "type")].map((name) => [name.toLowerCase(), ["type", name]])]);

// Words that name a function or a type find just that, or any of several. Other words, and
// whatever is in quotes, may stand anywhere in a case.
function matcherFor(query) {
  const words = query.match(/"[^"]*"?|\S+/g) ?? [];
  const named = {function: [], type: []};
  const patterns = [];
  while (words.length) {
    const nameOf = (length) => run.names.get(words.slice(0, length).join(" ").toLowerCase());
    let length = Math.min(LONGEST_TYPE, words.length);
    while (length > 1 && !nameOf(length)) length--;
    const [field, name] = nameOf(length) ?? [];
    const [word] = words.splice(0, length);
    if (field) named[field].push(name);
    else patterns.push(new RegExp(word.replace(/^"|"$/g, "").replace(/\W/g, "\\$&"), "i"));
  }
  const exact = Object.entries(named).filter(([, names]) => names.length);
  return (item) => exact.every(([field, names]) => names.includes(item[field])) &&
      patterns.every((pattern) => SEARCHED.some((field) => pattern.test(item[field])));
}

// The worst cases come first. Returns the list, and a function that sets its controls from a link.
function caseBrowser(cases, size = PAGE_SIZE) {
  const byState = groupBy(cases, (item) => item.state);
  const sorted = STATES.flatMap((state) => byState.get(state) ?? []);
  const menu = (field, label) => element(
      "select", {"aria-label": label, change: edited},
      element("option", {value: ""}, `Any ${label}`),
      distinct(sorted, field).map((value) => element("option", value)));
  const controls = {
    search: element("input", {
      type: "search", "aria-label": "Search", input: edited,
      placeholder: "A function, a type or other words, such as: atomicMin float space=shared"}),
    state: menu("state", "verdict"), scope: menu("scope", "scope")};
  const status = element("p.muted", {role: "status"});
  const list = element("div");
  const values = () => Object.fromEntries(
      Object.entries(controls).map(([name, control]) => [name, control.value]));

  function update() {
    const {search, state, scope} = values();
    const matches = matcherFor(search);
    const found = sorted.filter((item) =>
        (!state || item.state === state) && (!scope || item.scope === scope) && matches(item));
    status.textContent = found.length ? `${plural(found.length, "case")}: ${tally(found)}`
                                      : "No case matches.";
    list.replaceChildren(paged(found, (item) => caseRow(item, cases.length === 1), size));
  }
  function edited() {
    update();
    amendLink(values());
  }
  // A list that is already right is left alone, with whatever the reader has opened in it.
  function follow(place) {
    const before = JSON.stringify(values());
    for (const [name, control] of Object.entries(controls)) {
      control.value = place[name] ?? "";
      if (control.selectedIndex < 0) control.value = "";
    }
    if (!status.textContent || JSON.stringify(values()) !== before) update();
  }
  return {node: element("div", element("div.controls", Object.values(controls)), status, list), follow};
}
