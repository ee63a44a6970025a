// A list of cases that can be narrowed by words, verdict and scope.

const SEARCHED = ["test", "case", "message", "kind", "reason", "explanation", "bug", "known_issue",
                  "part"];
const LONGEST_TYPE = 3;  // in words

// The functions and types, by their names in lower case.
const namesIn = (cases) => new Map([
  ...distinct(cases, "function").map((name) => [name.toLowerCase(), ["function", name]]),
  ...[...run.catalog.types, ...distinct(cases, "type")].map(
      (name) => [name.toLowerCase(), ["type", name]])]);

// Words that name a function or a type find just that, or any of several. Other words, and
// whatever is in quotes, become patterns, which may match anywhere.
function parseSearch(query) {
  const words = query.match(/"[^"]*"?|\S+/g) ?? [];
  const parsed = {function: [], type: [], patterns: []};
  while (words.length) {
    const nameOf = (length) => run.names.get(words.slice(0, length).join(" ").toLowerCase());
    let length = Math.min(LONGEST_TYPE, words.length);
    while (length > 1 && !nameOf(length)) length--;
    const [field, name] = nameOf(length) ?? [];
    const [word] = words.splice(0, length);
    if (field) parsed[field].push(name);
    else parsed.patterns.push(new RegExp(word.replace(/^"|"$/g, "").replace(/\W/g, "\\$&"), "i"));
  }
  return parsed;
}

const isAmong = (name, names) => !names.length || names.includes(name);

function matcherFor({search, state, scope}) {
  const wanted = parseSearch(search);
  return (item) => (!state || item.state === state || item.verdict === state) &&
      (!scope || item.scope === scope) &&
      isAmong(item.function, wanted.function) && isAmong(item.type, wanted.type) &&
      wanted.patterns.every((pattern) => SEARCHED.some((field) => pattern.test(item[field])));
}

// A link may ask for a value that no case has. The menu then shows that value too.
function choose(menu, value) {
  if (![...menu.options].some((option) => option.value === value)) menu.append(element("option", value));
  menu.value = value;
}

// The worst cases come first. Returns the list, and a function that makes it show a place.
// `section` is where it stands, unless that is the dialog.
function caseBrowser(cases, key, section = null, size = PAGE_SIZE) {
  const byState = groupBy(cases, (item) => item.state);
  const sorted = STATES.flatMap((state) => byState.get(state) ?? []);
  const edited = () => { update(); amend(values(), section); };
  const menu = (label, options) => element(
      "select", {"aria-label": label, change: edited}, element("option", {value: ""}, `Any ${label}`),
      options.map((value) => element("option", {value}, value === "weaker" ? "weaker pass" : value)));
  const verdicts = new Set([...byState.keys(), ...distinct(cases, "verdict")]);
  const scopes = new Set(distinct(cases, "scope"));
  const controls = {
    search: element("input", {
      type: "search", "aria-label": "Search", input: edited,
      placeholder: "Such as: atomicMin float space=shared"}),
    state: menu("verdict", STATES.filter((state) => verdicts.has(state))),
    scope: menu("scope", run.catalog.scopes.filter((scope) => scopes.has(scope)))};
  const status = element("p.muted", {role: "status"});
  const list = element("div");
  const values = () => Object.fromEntries(
      Object.entries(controls).map(([name, control]) => [name, control.value]));
  let shown = null;

  // A list that is already right is left alone, so that the focus stays where it is.
  function update() {
    if (shown === JSON.stringify(values())) return;
    shown = JSON.stringify(values());
    const found = sorted.filter(matcherFor(values()));
    const asked = Object.entries(values()).filter(([, value]) => value)
        .map(([name, value]) => `${name === "state" ? "verdict" : name} “${value}”`);
    status.textContent = found.length ? `${plural(found.length, "case")}: ${tally(found)}`
        : cases.length ? `No case matches the ${asked.join(" and the ")}.` : "This run has no such case.";
    list.replaceChildren(
        paged(`${key} ${shown}`, found, (item) => caseRow(key, item, cases.length === 1), size));
  }
  function follow(place) {
    controls.search.value = place.search ?? "";
    for (const name of ["state", "scope"]) choose(controls[name], place[name] ?? "");
    update();
  }
  return {node: element("div", element("div.controls", Object.values(controls)), status, list), follow};
}
