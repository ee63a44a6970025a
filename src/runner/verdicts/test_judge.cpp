#include "runner/verdicts/test_judge.hpp"

#include <algorithm>

#include "cts/text.hpp"
#include "cts/words.hpp"
#include "runner/options/tables.hpp"
#include "runner/verdicts/witnesses.hpp"

namespace cts {
namespace {

// --require asks for what a tag's tests need of the machine, such as a second GPU or a compiler,
// and not for what a conforming toolchain or architecture is free to lack.
bool lacks_means(const std::string& tag, Reason reason) {
  if (tag == "multigpu") return reason == Reason::no_peer;
  if (tag == "managed") return reason == Reason::no_managed_memory;
  return reason != Reason::function_absent && reason != Reason::option_absent &&
         reason != Reason::no_clusters && reason != Reason::not_promised &&
         reason != Reason::not_gated_wrong && reason != Reason::could_harm_gpu;
}

}  // namespace

TestJudge::TestJudge(const std::string& test, std::vector<std::string> required,
                     const std::vector<KnownIssue>& issues, Toolchain toolchain, FindBug find_bug)
    : required_(std::move(required)),
      toolchain_(std::move(toolchain)),
      find_bug_(std::move(find_bug)) {
  for (const KnownIssue& issue : issues) {
    if (!issue.covers_test(test)) continue;
    expected_.push_back({.issue = &issue,
                         .affects_build = issue.affects(toolchain_),
                         .expired = !issue.expires.empty() && issue.expires < today()});
  }
  seen_.resize(expected_.size());
}

bool TestJudge::Expected::covers(const CaseResult& result) const {
  const std::optional<Toolchain>& own = result.own_toolchain;
  return (own ? issue->affects(*own) : affects_build) && issue->covers_case(result);
}

void TestJudge::judge(CaseResult& result) const {
  result.issue = nullptr;
  result.bug = nullptr;
  result.made_red = result.outcome.status == Outcome::Status::skip &&
                    std::ranges::any_of(required_, [&](const std::string& tag) {
                      return lacks_means(tag, result.outcome.reason);
                    });
  switch (result.outcome.status) {
    case Outcome::Status::pass: result.verdict = Verdict::pass; return;
    case Outcome::Status::skip: result.verdict = Verdict::skip; return;
    case Outcome::Status::error: result.verdict = Verdict::error; return;
    case Outcome::Status::fail: result.verdict = Verdict::fail; break;
  }
  try {
    apply_issues(result);
  } catch (const MachineError& error) {
    result.outcome =
        errored(concat("a witness could not be compiled: ", error.what(),
                       "\nso this may or may not be a known bug: ", result.outcome.message));
    result.verdict = Verdict::error;
  }
}

std::string TestJudge::objection_to(const KnownIssue& issue, CaseResult& failure) const {
  if (issue.bug == nullptr) return {};
  const Bug& bug = *issue.bug;
  const Finding finding = find_bug_(bug, failure);
  if (finding.presence == Presence::absent) {
    return concat("it looks like ", bug.name,
                  ", but that bug's witness does not show it with this toolchain");
  }
  if (finding.presence == Presence::unknown) {
    return concat("it looks like ", bug.name, ", but ", finding.why_unknown);
  }
  if (failure.bug == nullptr) failure.bug = &bug;
  if (!is_regression(bug, finding, failure.own_toolchain.value_or(toolchain_))) return {};
  return concat("it is a regression: ", bug.name, " was fixed in ", bug.fixed_in);
}

// Two bugs can meet in one kernel. A broken rule that no entry names is a third.
void TestJudge::apply_issues(CaseResult& failure) const {
  const KnownIssue* first = nullptr;
  std::vector<std::string> unwaived = failure.outcome.rules;
  std::string objections;
  for (const Expected& expected : expected_) {
    const KnownIssue& issue = *expected.issue;
    if (!expected.covers(failure) || !issue.describes(failure.outcome)) continue;
    const std::string objection =
        expected.expired
            ? concat("the known issue ", issue.id, " waived this until ", issue.expires,
                     issue.owner.empty() ? "" : "; its owner is ", issue.owner)
            : objection_to(issue, failure);
    if (!issue.waives) continue;
    if (!objection.empty()) {
      if (!contains(objections, objection)) objections += '\n' + objection;
      continue;
    }
    if (first == nullptr) first = &issue;
    std::erase_if(unwaived, [&](const std::string& rule) { return issue.waives_rule(rule); });
  }
  if (first == nullptr || !unwaived.empty()) {
    failure.outcome.message += objections;
    if (first != nullptr) failure.bug = nullptr;  // it explains only a part
    return;
  }
  failure.verdict = Verdict::known;
  failure.issue = first;
  failure.bug = first->bug;
}

bool TestJudge::surely_has(const Bug& bug, const CaseResult& result) const {
  try {
    return find_bug_(bug, result).presence == Presence::present;
  } catch (const MachineError&) {
    return false;  // judge() reports it, if a verdict depends on it
  }
}

std::vector<std::string> TestJudge::repairs_to_try(const CaseResult& failure) const {
  std::vector<std::string> repairs;
  for (const Expected& expected : expected_) {
    const KnownIssue& issue = *expected.issue;
    if (issue.repairs.empty() || !expected.covers(failure) || !issue.describes(failure.outcome) ||
        (issue.bug != nullptr && !surely_has(*issue.bug, failure))) {
      continue;
    }
    for (const std::string& repair : issue.repairs) {
      if (std::ranges::count(repairs, repair) == 0) repairs.push_back(repair);
    }
  }
  return repairs;
}

void TestJudge::count(const CaseResult& result) {
  const auto has_same_toolchain = [&](const CaseResult& other) {
    return other.own_toolchain == result.own_toolchain;
  };
  for (std::size_t i = 0; i < expected_.size(); ++i) {
    const KnownIssue& issue = *expected_[i].issue;
    Seen& seen = seen_[i];
    if (issue.intermittent || !issue.waives || seen.has_failure) continue;
    // An error may hide the failure, and so is no evidence of a fix either.
    const bool passes = result.outcome.status == Outcome::Status::pass;
    if (passes && std::ranges::any_of(seen.passes, has_same_toolchain)) continue;
    if (result.name != whole_test && !expected_[i].covers(result)) continue;
    seen.has_failure = !passes;
    if (passes) seen.passes.push_back(result);
  }
}

std::vector<const KnownIssue*> TestJudge::fixed_issues() const {
  std::vector<const KnownIssue*> issues;
  for (std::size_t i = 0; i < expected_.size(); ++i) {
    const KnownIssue* const issue = expected_[i].issue;
    const auto should_fail = [&](const CaseResult& pass) {
      return issue->bug == nullptr || surely_has(*issue->bug, pass);
    };
    if (!seen_[i].has_failure && std::ranges::any_of(seen_[i].passes, should_fail)) {
      issues.push_back(issue);
    }
  }
  return issues;
}

std::size_t precedence_of(const CaseResult& result) {
  const std::vector<std::string>& order = gate_table().precedence;
  const bool has_note = result.verdict == Verdict::pass && result.outcome.reason != Reason::none;
  auto place = std::ranges::find(order, code_of(result.outcome.reason));
  if (place == order.end()) {
    place = std::ranges::find(order, has_note ? "note" : name_of(result.verdict));
  }
  return place - order.begin();
}

}  // namespace cts
