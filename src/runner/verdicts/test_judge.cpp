#include "runner/verdicts/test_judge.hpp"

#include <algorithm>

#include "cts/text.hpp"
#include "runner/options/tables.hpp"

namespace cts {
namespace {

// --require asks for what a tag's tests need of the machine, such as a second GPU or a compiler,
// and not for what a conforming toolchain or architecture is free to lack.
bool lacks_means(const std::string& tag, Reason reason) {
  if (tag == "multigpu") return reason == Reason::no_peer;
  if (tag == "managed") return reason == Reason::no_managed_memory;
  return reason != Reason::function_absent && reason != Reason::option_absent &&
         reason != Reason::no_clusters && reason != Reason::not_promised &&
         reason != Reason::not_gated_wrong;
}

}  // namespace

TestJudge::TestJudge(const std::string& test, std::vector<std::string> required,
                     const std::vector<KnownIssue>& issues, const Toolchain& toolchain)
    : required_(std::move(required)) {
  for (const KnownIssue& issue : issues) {
    if (!issue.covers_test(test)) continue;
    expected_.push_back({.issue = &issue,
                         .affects_build = issue.affects(toolchain),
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
  // Two bugs can meet in one kernel. A broken rule that no entry names is a third.
  const KnownIssue* first = nullptr;
  std::vector<std::string> unwaived = result.outcome.rules;
  std::string lapsed;
  for (const Expected& expected : expected_) {
    const KnownIssue& issue = *expected.issue;
    if (!expected.covers(result) || !issue.describes(result.outcome)) continue;
    if (expected.expired) {
      lapsed += concat("\nthe known issue ", issue.id, " waived this until ", issue.expires,
                       issue.owner.empty() ? "" : "; its owner is ", issue.owner);
      continue;
    }
    if (first == nullptr) first = &issue;
    std::erase_if(unwaived, [&](const std::string& rule) { return issue.waives_rule(rule); });
  }
  if (first == nullptr || !unwaived.empty()) {
    result.outcome.message += lapsed;
    return;
  }
  result.verdict = Verdict::known;
  result.issue = first;
}

void TestJudge::count(const CaseResult& result) {
  // An error may hide the failure, and so is no evidence of a fix either.
  const Seen seen = result.outcome.status == Outcome::Status::pass ? Seen::passes : Seen::failure;
  for (std::size_t i = 0; i < expected_.size(); ++i) {
    if (result.name == whole_test || expected_[i].covers(result))
      seen_[i] = std::max(seen_[i], seen);
  }
}

std::vector<const KnownIssue*> TestJudge::fixed_issues() const {
  std::vector<const KnownIssue*> issues;
  for (std::size_t i = 0; i < expected_.size(); ++i) {
    const KnownIssue* const issue = expected_[i].issue;
    if (seen_[i] == Seen::passes && !issue->intermittent) issues.push_back(issue);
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
