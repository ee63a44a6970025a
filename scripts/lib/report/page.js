// Puts the sections together. One with nothing to show is left out.

const run = await unpack(document.getElementById("data").textContent);

// A line for each group, which opens on its first case.
function groupsOf(groups, state, openFirst = false) {
  return groups.length > 0 && paged(groups, (group) => {
    const cases = group.rows.map((row) => run.cases[row]);
    const example = group.draft ? {...cases[0], known_issue_draft: ""} : cases[0];
    return disclosure(
        [mark(state), element("span.tally", number(cases.length)), group.title,
         group.id && [" ", element("code.muted", group.id)]],
        () => [caseRow(example, true),
               element("div.controls", browseButton(group.title, cases)),
               group.draft && disclosure("A known-issue entry for the whole group",
                                         () => copyable(DRAFT_LABEL, group.draft))],
        openFirst && group === groups[0]);
  }, 8);
}

function partsOf(parts) {
  return parts.length > 0 && element("div.scroller", element(
      "table.figures",
      element("thead", element("tr", element("th", "Part"), element("th", "Gate"),
                               STATES.map((state) => element("th.number", state)))),
      element("tbody", parts.map((part) => element(
          "tr", element("td", part.name),
          element("td", mark(part.gate === "green" ? "pass" : "fail"), part.gate,
                  !part.complete && ", incomplete"),
          STATES.map((state) => element("td.number", number(part.counts[state] ?? 0))))))));
}

const sections = [
  ["failures", "Failures, by likely cause", groupsOf(run.causes, "fail", true)],
  ["parts", "Shards and machines", partsOf(run.parts)],
  ["map", "Operation × type × scope", mapOf(run.cases)],
  ["known", "Known issues", groupsOf(run.known, "known")],
  ["fixed", "Listed as known, but passed", groupsOf(run.fixed, "fixed")],
  ["litmus", "Litmus tests", litmusOf(run.cases)],
  ["benchmarks", "Benchmarks", benchmarksOf(run.cases)],
  ["skips", "Skipped", groupsOf(run.skips, "skip")],
  ["notes", "Notes", groupsOf(run.notes, "pass")],
  ["cases", "All cases", run.cases.length > 0 && caseBrowser(run.cases, 10)],
].filter(([, , content]) => content);

document.getElementById("plain").replaceWith(
    ...sections.map(([id, title, content]) => element("section", {id}, element("h2", title), content)));
document.querySelector("nav").append(
    ...sections.map(([id, title]) => element("a", {href: `#${id}`}, title)));
document.getElementById(location.hash.slice(1))?.scrollIntoView();
