#include "test_run.hpp"

#include "cts/text.hpp"

namespace cts {

TestRun::TestRun(std::string name, bool required, const std::vector<KnownIssue>& issues,
                 const std::string& target)
    : name_(std::move(name)), required_(required) {
  for (const KnownIssue& issue : issues) {
    if (!issue.covers_test(name_)) continue;
    expected_.push_back({.issue = &issue, .affects_build = issue.affects(toolchain(), target)});
  }
}

bool TestRun::Expected::covers(const CaseResult& result) const {
  const std::optional<Toolchain>& own = result.own_toolchain;
  return (own ? issue->affects(*own, own->architectures.front()) : affects_build) &&
         issue->covers_case(result);
}

bool TestRun::claim_name(const std::string& case_name) {
  return case_names_.insert(case_name).second;
}

void TestRun::judge(CaseResult& result) const {
  result.issue = nullptr;
  result.made_red = required_ && result.outcome.status == Outcome::Status::skip;
  switch (result.outcome.status) {
    case Outcome::Status::pass: result.verdict = Verdict::pass; return;
    case Outcome::Status::skip: result.verdict = Verdict::skip; return;
    case Outcome::Status::fail: result.verdict = Verdict::fail; break;
  }
  // Two bugs can meet in one kernel. A broken rule that no entry names is a third.
  const KnownIssue* first = nullptr;
  std::vector<std::string> unwaived = result.outcome.rules;
  for (const Expected& expected : expected_) {
    if (!expected.covers(result) || !expected.issue->describes(result.outcome)) continue;
    if (first == nullptr) first = expected.issue;
    std::erase_if(unwaived,
                  [&](const std::string& rule) { return expected.issue->waives_rule(rule); });
  }
  if (first == nullptr || !unwaived.empty()) return;
  result.verdict = Verdict::known;
  result.issue = first;
}

void TestRun::count(const CaseResult& result) {
  tally_.add(result);
  if (result.is_red() && first_red_.empty()) first_red_ = describe(result);
  if (result.verdict == Verdict::skip) return;
  const bool failed = result.outcome.status == Outcome::Status::fail;
  // A test that broke off proves nothing about the cases that it did not reach.
  const bool broke_off = failed && result.name == whole_test;
  for (Expected& expected : expected_) {
    if (!broke_off && !expected.covers(result)) continue;
    expected.ran = true;
    expected.failed |= failed;
  }
}

std::vector<const KnownIssue*> TestRun::fixed_issues() const {
  std::vector<const KnownIssue*> issues;
  for (const auto& [issue, affects_build, ran, failed] : expected_) {
    if (ran && !failed && !issue->intermittent) issues.push_back(issue);
  }
  return issues;
}

Outcome TestRun::overall() const {
  if (tally_.red() > 0) {
    return {.status = Outcome::Status::fail,
            .message = concat(tally_.red(), " of ", tally_.cases(), " cases are red. The first:\n",
                              first_red_)};
  }
  if (tally_.cases() == 0) return skipped(Reason::other, "--case leaves out every case");
  std::string reasons;
  const bool all_skipped = tally_.count(Verdict::skip) == tally_.cases();
  for (const auto& [reason, group] : tally_.groups(all_skipped ? Verdict::skip : Verdict::known)) {
    reasons += concat(reasons.empty() ? "" : "\n", all_skipped ? "" : "known issue ", reason);
  }
  return all_skipped || !reasons.empty() ? skipped(Reason::other, reasons) : passed();
}

}  // namespace cts
