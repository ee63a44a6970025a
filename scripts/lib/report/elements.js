// Building blocks. Whatever came from a run enters the page as a text node, never as markup.

// The most telling first.
const STATES = ["fail", "error", "known", "fixed", "unproven", "pass", "skip"];
const PAGE_SIZE = 25;

const number = (value) => value.toLocaleString("en");
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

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

// Builds its content when it is first opened, which is what keeps a large run quick.
function disclosure(summary, content, open = false) {
  const details = element("details", element("summary", summary));
  const fill = () => details.children.length === 1 && details.append(element("div", content()));
  details.firstChild.addEventListener("click", fill);
  details.addEventListener("toggle", fill);
  if (open) fill();
  details.open = open;
  return details;
}

function paged(items, render, size = PAGE_SIZE) {
  const list = element("div");
  const more = element("button", {click: () => showMore()?.querySelector("summary")?.focus()});
  function showMore() {
    const shown = list.children.length;
    const added = items.slice(shown, shown + size).map(render);
    list.append(...added);
    more.textContent = `Show more (${number(items.length - list.children.length)} left)`;
    more.hidden = list.children.length === items.length;
    return added[0];
  }
  showMore();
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
const withLinks = (text) => text.split(/(https?:\/\/[^\s<>"`]*[^\s<>"`.,;:)])/).map(
    (piece, index) => index % 2 ? element("a", {href: piece, rel: "noreferrer"}, piece) : piece);
