// Building blocks. Whatever came from a run enters the page as a text node, never as markup.

// What a case's mark shows, the most telling first. These are the verdicts, except that a weaker
// pass has a mark of its own, and that whatever turns the gate red shows as a failure.
const STATES = ["fail", "error", "known", "fixed", "weaker", "pass", "skip"];
const VERDICTS = STATES.filter((state) => state !== "weaker");
const PAGE_SIZE = 25;

const number = (value) => value.toLocaleString("en");
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const joined = (nodes, separator) =>
    nodes.filter(Boolean).map((node, index) => [index > 0 && separator, node]);

// element("td.number", {title: "..."}, child...). Attributes are optional, and functions among
// them listen for events. Children may be nested in arrays; false and "" are left out.
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (typeof value === "function") node.addEventListener(name, value);
      else node.setAttribute(name, value);
    }
  }
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

const mark = (state) => element(`i.mark.${state}`, {role: "img", "aria-label": state});

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

// A table that a narrow screen shows as a block for each row. Each cell carries its heading.
const stackingTable = (selector, headings, rows) => element(
    `table.figures.stacks${selector}`,
    element("thead", element("tr", headings.map((heading) => element("th", heading)))),
    element("tbody", rows.map((cells) => element("tr", cells.map(
        (cell, column) => element("td", {"data-heading": headings[column]}, cell))))));

// Pairs of a term and what is said of it. A term of which nothing is said is left out.
const definitions = (pairs) => element("dl", pairs.filter(([, text]) => text).map(
    ([term, text]) => [element("dt", term), element("dd", text)]));

// Builds its content when it is first opened, which is what keeps a large run quick. `key` names it
// within the page, so that it is still open after a reload.
function disclosure(key, summary, content, opensFirst = false) {
  const details = element("details", element("summary", summary));
  const fill = () => details.children.length === 1 && details.append(element("div", content()));
  details.firstChild.addEventListener("click", () => {
    fill();
    remember(key, !details.open);
  });
  details.addEventListener("toggle", fill);
  details.open = unfolded[key] ?? opensFirst;
  if (details.open) fill();
  return details;
}

function paged(key, items, render, size = PAGE_SIZE) {
  const list = element("div");
  const more = element("button", {click: showMore});
  function showUpTo(count) {
    const added = items.slice(list.children.length, count).map(render);
    list.append(...added);
    more.textContent = `Show more (${number(items.length - list.children.length)} left)`;
    more.hidden = list.children.length === items.length;
    return added[0];
  }
  function showMore() {
    remember(key, list.children.length + size);
    showUpTo(unfolded[key]).querySelector("summary").focus();
  }
  showUpTo(unfolded[key] ?? size);
  return element("div", list, more);
}

function copyable(label, text) {
  const block = element("pre", text);
  const button = element("button", {"aria-label": `Copy: ${label}`, click: copy}, "Copy");
  async function copy() {
    getSelection().selectAllChildren(block);
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";  // pages served over plain HTTP get no clipboard
    }
  }
  return [element("h3", label), element("div.copyable", block, button)];
}

// Only web addresses become links, so that a text cannot bring in a script.
const withLinks = (text) => text && text.split(/(https?:\/\/[^\s<>"`]*[^\s<>"`.,;:)])/).map(
    (piece, index) => index % 2 ? element("a", {href: piece, rel: "noreferrer"}, piece) : piece);
