#include "test_run.hpp"

#include <algorithm>

#include "cts/text.hpp"

namespace cts {
namespace {

// --require asks for what a tag's tests need of the machine, such as a second GPU or a compiler,
// and not for what a conforming toolchain or architecture is free to lack.
bool lacks_means(const std::string& tag, Reason reason) {
  if (tag == "multigpu") return reason == Reason::no_peer;
  if (tag == "managed") return reason == Reason::no_managed_memory;
  return reason != Reason::function_absent && reason != Reason::option_absent &&
         reason != Reason::no_clusters && reason != Reason::not_promised;
}

}  // namespace

TestRun::TestRun(std::string name, std::vector<std::string> required,
                 const std::vector<KnownIssue>& issues, const std::string& target)
    : name_(std::move(name)), required_(std::move(required)) {
  for (const KnownIssue& issue : issues) {
    if (!issue.covers_test(name_)) continue;
    expected_.push_back({.issue = &issue,
                         .affects_build = issue.affects(tested_toolchain(), target),
                         .expired = !issue.expires.empty() && issue.expires < today()});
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
  result.made_red = result.outcome.status == Outcome::Status::skip &&
                    std::ranges::any_of(required_, [&](const std::string& tag) {
                      return lacks_means(tag, result.outcome.reason);
                    });
  switch (result.outcome.status) {
    case Outcome::Status::pass: result.verdict = Verdict::pass; return;
    case Outcome::Status::skip: result.verdict = Verdict::skip; return;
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
  for (const auto& [issue, affects_build, expired, ran, failed] : expected_) {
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
