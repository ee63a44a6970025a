// Puts the sections together. One with nothing to show is left out.

const run = await unpack(document.getElementById("data").textContent);
run.names = namesIn(run.cases);

// A line for each group, which opens on its first case.
function groupsOf(groups, state, placeOf, preface = () => null) {
  return groups.length > 0 && paged(groups, (group) => {
    const cases = group.rows.map((row) => run.cases[row]);
    const example = group.draft ? {...cases[0], draft: ""} : cases[0];
    return disclosure(
        [mark(state ?? stateOf(cases)), element("span.tally", number(cases.length)), group.title,
         group.id && [" ", element("code.muted", group.id)]],
        () => [preface(group, cases), caseRow(example, true),
               element("div.controls", browseButton(placeOf(group), cases.length)),
               group.draft && disclosure("A known-issue entry for the whole group",
                                         () => copyable(DRAFT_LABEL, group.draft))],
        state === "fail" && group === groups[0]);
  }, 8);
}

function numberedGroups(section, state, preface) {
  const groups = run[GROUPED[section]];
  return groupsOf(groups, state, (group) => ({[section]: groups.indexOf(group) + 1}), preface);
}

function witnessed() {
  return run.bugs.length > 0 && element("ul", run.bugs.map((bug) => element("li",
      element("b", bug.regression_of ? `regression of ${bug.regression_of}` : bug.presence), " ",
      bug.summary ?? "", " ", element("code.muted", bug.name), bug.why ? ` (${bug.why})` : "")));
}

function issuesOf(state) {
  return groupsOf(run[state], state, (group) => ({bug: group.id}), (group) => evidenceOf(group.id));
}

function functionsOf(group, cases) {
  const names = distinct(cases, "function").sort();
  return names.length > 1 && element("p", "In ", names.map(
      (name, index) => [index > 0 && ", ", link({function: name, state: "fail"}, name)]));
}

const VERDICTS = STATES.filter((state) => state !== "unproven");

// A row for each part of the run that has a gate of its own.
function gatesOf(heading, parts, nameOf) {
  return parts.length > 0 && element("div.scroller", element(
      "table.figures",
      element("thead", element("tr", element("th", heading), element("th", "Gate"),
                               VERDICTS.map((verdict) => element("th.number", verdict)))),
      element("tbody", parts.map((part) => element(
          "tr", element("td", nameOf(part)),
          element("td", mark(part.gate === "green" ? "pass" : "fail"), part.gate,
                  !part.complete && ", incomplete"),
          VERDICTS.map((verdict) => element("td.number", number(part.counts[verdict] ?? 0))))))));
}

function nameOfGpu(gpu) {
  const place = {...(gpu.part && {part: gpu.part}), gpu: String(gpu.index)};
  const facts = [gpu.name, gpu.host, gpu.pci_address, gpu.uuid];
  return [link(place, titleOf(place)), " ", element("span.muted", facts.filter(Boolean).join(" · "))];
}

const map = mapOf(run.cases);
const allCases = caseBrowser(run.cases, 10);
const sections = [
  ["failures", "Failures, by likely cause", numberedGroups("failures", "fail", functionsOf)],
  ["errors", "Errors: cases that the suite could not judge", numberedGroups("errors", "error")],
  ["parts", "Shards and machines", gatesOf("Part", run.parts, (part) => part.name)],
  ["gpus", "GPUs", gatesOf("GPU", run.gpus, nameOfGpu)],
  ["map", "Operation × type × scope", map?.node],
  ["known", "Known bugs", issuesOf("known")],
  ["witnesses", "What the witnesses show", witnessed()],
  ["fixed", "Listed as known, but passed", issuesOf("fixed")],
  ["instructions", "What each function compiles to", instructionsOf(run.instructions)],
  ["litmus", "Litmus tests", litmusOf(run.cases)],
  ["benchmarks", "Benchmarks", benchmarksOf(run.cases)],
  ["skips", "Skipped", numberedGroups("skips", "skip")],
  ["notes", "Notes", numberedGroups("notes")],
  ["cases", "All cases", run.cases.length > 0 && allCases.node],
].filter(([, , content]) => content);

document.getElementById("plain").replaceWith(
    ...sections.map(([id, title, content]) => element("section", {id}, element("h2", title), content)));
document.querySelector("nav").append(
    ...sections.map(([id, title]) => element("a", {href: `#${id}`}, title)));
followLinks([map, allCases]);
