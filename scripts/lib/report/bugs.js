// What the run recorded of each known bug: its witness, and the known issues that name it.

// A site's entry, like any of a run from before there were witnesses, is a bug of its own.
function aboutBug(name, list) {
  const issue = run.issues.find((each) => each.id === name || each.bug === name);
  const bug = {...issue, ...run.witnesses.find((each) => each.name === (issue?.bug ?? name))};
  if (!bug.summary) return element("p.muted", `These results have no description of ${name}.`);
  const words = bug.evidence.split(/[^\w-]+/);
  const cited = run.issues.filter((other) => other !== issue && words.includes(other.id));
  return element("div.bug", definitions([
    ["Bug", bug.summary], ["Trigger", bug.trigger], ["Evidence", withLinks(bug.evidence)],
    ...cited.map((other) => ["Entry cited", withLinks(`${other.id}: ${other.evidence}`)]),
    ["Workaround", bug.workaround], ["Seen in", bug.seen_in], ["Fixed in", bug.fixed_in],
    ["Public report", withLinks(bug.report)], ["Owner", bug.owner], ["Expires", bug.expires],
  ]), bug.code && disclosure(
      `${list} witness ${name}`, ["Witness: ", element("code", `known_bugs/${bug.name}.hip`)],
      () => copyable("A kernel whose compiled code shows the bug", bug.code), list === "dialog"));
}

function bugsOfToolchain() {
  const presence = (bug) => bug.regression_of ? `regression: it was fixed in ${bug.regression_of}`
                                              : bug.presence;
  return run.bugs.length > 0 && [
    element("p.muted", "Each known bug has a witness, a small kernel whose compiled code shows whether",
            " a toolchain has the bug. This list does not depend on which tests ran."),
    paged("witnesses", run.bugs, (bug) => disclosure(
        `witnesses ${bug.name}`,
        [element("b", presence(bug)), " ", bug.summary, " ", element("code.muted", bug.name)],
        () => [bug.why && element("p", "The witness could not be judged: ", bug.why),
               aboutBug(bug.name, "witnesses")]), 8)];
}
