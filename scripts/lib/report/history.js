// Keeps the address and the view in step, so that a link, Back and a reload all show the same.
//
// The address says what is selected:
//   #search=atomicMin&state=fail    the list of all cases, narrowed
//   #compiles=atomicAdd             the tables of what functions compile to, narrowed
//   #rows=function                  the map's rows
//   #map, #rows=function&at=known   a section to scroll to
//   #operation=min&type=float       a dialog of the cases with these fields; it can be narrowed too
//   #failures=2&function=atomicMin  a dialog of a section's second group, or of a part of it
// The entry in the browser's history has the rest: how far the reader scrolled, what is unfolded,
// and the page behind a dialog.

// The section that each of these keys belongs to.
const SECTION_OF = {search: "cases", state: "cases", scope: "cases", compiles: "instructions", rows: "map"};

const unfolded = history.state?.unfolded ?? {};  // by the keys of disclosures and lists
let pagePlace = {};  // the page's own part of the state, even while a dialog covers it
let isAmending = false;
let render = null;
let savingTimer = null;

function placeOf(hash) {
  const text = hash.slice(1);
  return text.includes("=") ? Object.fromEntries(new URLSearchParams(text)) : text ? {at: text} : {};
}

const currentPlace = () => placeOf(location.hash);

const impliedSection = (place) => SECTION_OF[Object.keys(SECTION_OF).find((key) => key in place)];

function addressOf({at, ...place}) {
  if (!Object.keys(place).length) return `#${at ?? ""}`;
  return `#${new URLSearchParams(at && at !== impliedSection(place) ? {...place, at} : place)}`;
}

const link = (place, text) => element("a", {href: addressOf(place)}, text);

const entry = (scroll) => ({pagePlace, unfolded, scroll});

function save() {
  clearTimeout(savingTimer);
  history.replaceState(entry({page: scrollY, dialog: dialogBody()?.scrollTop ?? 0}), "");
}

// Safari limits how often a page may write to the history.
function saveSoon() {
  clearTimeout(savingTimer);
  savingTimer = setTimeout(save, 300);
}

function remember(key, value) {
  unfolded[key] = value;
  saveSoon();
}

function go(place, {staysPut = false} = {}) {
  save();
  history.pushState(entry(staysPut ? {page: scrollY} : null), "", addressOf(place));
  showEntry();
}

// After an edit of a control in `section`. A search is one step in the history, however many keys
// it took.
function amend(changes, section) {
  const place = {...currentPlace(), ...changes, at: section};
  for (const name of Object.keys(changes)) {
    if (!place[name]) delete place[name];
  }
  if (!isAmending) save();
  history[isAmending ? "replaceState" : "pushState"](history.state, "", addressOf(place));
  isAmending = true;
  if (!opensDialog(place)) pagePlace = place;
  render(place, {isEdit: true});
  saveSoon();
}

function showEntry() {
  const place = currentPlace();
  const {scroll, pagePlace: behind = {}} = history.state ?? {};
  isAmending = false;
  pagePlace = opensDialog(place) ? behind : place;
  render(place, {isEdit: false});
  if (scroll) {
    scrollTo(0, scroll.page);
    dialogBody()?.scrollTo(0, scroll.dialog ?? 0);
  } else if (!opensDialog(place)) {
    const target = document.querySelector("#bad-link:not([hidden])") ??
        document.getElementById(place.at ?? impliedSection(place)) ?? document.body;
    target.scrollIntoView();
  }
  save();
}

function followLink(event) {
  const anchor = event.target.closest("a[href^='#']");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(placeOf(anchor.hash));
}

// `show(place, {isEdit})` makes the page and the dialog show `pagePlace` and `place`.
function followHistory(show) {
  render = show;
  // The browser would restore the scrolling before this script has built anything to scroll.
  history.scrollRestoration = "manual";
  addEventListener("popstate", showEntry);
  addEventListener("click", followLink);
  addEventListener("scroll", saveSoon, {capture: true});
  addEventListener("beforeunload", save);
  showEntry();
}
