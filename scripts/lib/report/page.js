// Puts the sections together. One with nothing to show is left out.

const run = await unpack(document.getElementById("data").textContent);
run.names = namesIn(run.cases);
placeOnMap(run.cases);

// A line for each group, which opens on its first case. `preface` comes before that case.
function groupsOf(section, groups, linkFor, preface = () => null) {
  const total = groups.reduce((sum, group) => sum + group.rows.length, 0);
  return groups.length > 0 && [
    element("p.total", plural(total, "case")),
    paged(section, groups, (group) => {
      const key = `${section} ${groups.indexOf(group)}`;
      const cases = casesOf(group);
      const example = group.draft ? {...cases[0], draft: ""} : cases[0];
      return disclosure(
          key,
          [mark(stateOf(cases)), element("span.tally", number(cases.length)), group.title,
           group.id && [" ", element("code.muted", group.id)]],
          () => [preface(group, cases), caseRow(key, example, true),
                 element("div.controls", browseButton(linkFor(group), cases.length)),
                 group.draft && disclosure(`${key} draft`, "A known-issue entry for the whole group",
                                           () => copyable(DRAFT_LABEL, group.draft))],
          section === "failures" && group === groups[0]);
    }, 8)];
}

function numberedGroups(section, preface) {
  const groups = run[GROUPED[section]];
  return groupsOf(section, groups, (group) => ({[section]: groups.indexOf(group) + 1}), preface);
}

const bugGroups = (state) => groupsOf(
    state, run[state], (group) => ({bug: group.id, state}), (group) => aboutBug(group.id, state));

function functionsOf(group, cases) {
  const names = distinct(cases, "function").sort();
  const failures = run.causes.indexOf(group) + 1;
  return names.length > 1 && element(
      "p.functions", "In ", joined(names.map((name) => link({failures, function: name}, name)), ", "));
}

// A row for each shard, machine or GPU, which has a gate of its own.
function gatesOf(heading, parts, nameOf) {
  return parts.length > 0 && stackingTable(".gates", [heading, "Gate", ...VERDICTS], parts.map((part) => [
    nameOf(part),
    [mark(part.gate === "green" ? "pass" : "fail"), part.gate, !part.complete && ", incomplete"],
    ...VERDICTS.map((verdict) => number(part.counts[verdict] ?? 0))]));
}

function nameOfGpu(gpu) {
  const place = whereOf({part: gpu.part, gpu: String(gpu.index)});
  const facts = [gpu.name, gpu.host, gpu.pci_address, gpu.uuid];
  return [link(place, titleOf(place)), " ", element("span.muted", joined(facts, " · "))];
}

const nameOfPart = ({name}) => run.parts.length > 1 ? link({part: name}, name) : name;

const map = mapOf(run.cases);
const instructions = instructionsOf(run.instructions);
const allCases = caseBrowser(run.cases, "cases", "cases", 10);
// Each has its id, its name in the navigation, its heading and its content.
const sections = [
  ["failures", "Failures", "Failures, by likely cause", numberedGroups("failures", functionsOf)],
  ["errors", "Errors", "Errors: cases that the suite could not judge", numberedGroups("errors")],
  ["parts", "Shards", "Shards and machines", gatesOf("Shard or machine", run.parts, nameOfPart)],
  ["gpus", "GPUs", "GPUs", gatesOf("GPU", run.gpus, nameOfGpu)],
  ["map", "Map", "Map of operations, types and scopes", map?.node],
  ["known", "Known bugs", "Failures that known bugs explain", bugGroups("known")],
  ["witnesses", "Toolchain", "Known bugs that this toolchain has", bugsOfToolchain()],
  ["fixed", "Fixed", "Listed as known, but passed", bugGroups("fixed")],
  ["instructions", "Instructions", "What each function compiles to", instructions?.node],
  ["litmus", "Litmus tests", "Litmus tests", litmusOf(run.cases)],
  ["benchmarks", "Benchmarks", "Benchmarks", benchmarksOf(run.cases)],
  ["skips", "Skipped", "Skipped", numberedGroups("skips")],
  ["notes", "Notes", "Passes with a note", numberedGroups("notes")],
  ["cases", "All cases", "All cases", allCases.node],
].filter(([, , , content]) => content);

const badLink = element("p.notice", {id: "bad-link", role: "alert"});
document.getElementById("plain").replaceWith(badLink, ...sections.map(
    ([id, , heading, content]) => element("section", {id}, element("h2", heading), content)));
const navigation = [...sections, ["run", "This run"]].map(([id, name]) => [id, element("a", name)]);
document.querySelector("nav").append(...navigation.map(([, anchor]) => anchor));

// Stored links to a dialog may also name the map's rows.
const appliesToDialog = (place, key) =>
    key === groupedIn(place) || FIELDS.includes(key) || SECTION_OF[key] === "cases" || key === "rows";

function appliesToPage(key, value) {
  if (key === "rows" && !["function", "operation"].includes(value)) return false;
  return Boolean(document.getElementById(key === "at" ? value : SECTION_OF[key]));
}

// Names the parts of a link that have no effect, or the reader would think that they were applied.
function noticeFor(place) {
  const applies = ([key, value]) =>
      opensDialog(place) ? appliesToDialog(place, key) : appliesToPage(key, value);
  const ignored = Object.entries(place).filter((pair) => !applies(pair))
      .map(([key, value]) => key === "at" ? `#${value}` : `${key}=${value}`);
  return ignored.length ? `This report has nothing for this part of the link: ${ignored.join(", ")}` : "";
}

followHistory((place, {isEdit}) => {
  for (const view of [map, instructions, allCases]) view?.follow(pagePlace);
  for (const [at, anchor] of navigation) anchor.href = addressOf({...pagePlace, at});
  badLink.textContent = noticeFor(pagePlace);
  badLink.hidden = !badLink.textContent;
  if (!isEdit) showDialog(place, noticeFor(place));
});
