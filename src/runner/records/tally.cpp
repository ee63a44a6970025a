#include "tally.hpp"

#include "cts/text.hpp"
#include "runner/verdicts/known_issues.hpp"

namespace cts {
namespace {

std::string heading(const CaseResult& result) {
  if (const KnownIssue* const issue = result.issue) {
    const bool names_bug = result.verdict == Verdict::known && issue->bug != nullptr;
    return (names_bug ? issue->bug->name : issue->id) + ": " + issue->summary;
  }
  const std::string& message = result.outcome.message;
  return result.verdict == Verdict::fail ? result.test : message.substr(0, message.find('\n'));
}

std::string cause(const CaseResult& result) {
  if (result.verdict == Verdict::fixed) return "no longer shows the known issue " + heading(result);
  if (result.verdict == Verdict::skip) return "required, but skipped: " + result.outcome.message;
  if (result.verdict == Verdict::error) return "error: " + result.outcome.message;
  const Outcome& failure = result.outcome;
  return concat(
      name_of(failure.kind), ": ", failure.message,
      failure.explanation.empty() ? "" : "\nexplanation: ", failure.explanation,
      failure.repair == "" ? "\nit still fails with the repairs for known bugs applied" : "",
      result.bug == nullptr ? "" : "\nbug: " + result.bug->name);
}

}  // namespace

void Tally::add(const CaseResult& result) {
  ++cases_;
  ++counts_[index(result.verdict)];
  red_ += result.is_red() ? 1 : 0;
  operations_ += result.outcome.operations;
  if (result.verdict == Verdict::fail) kinds_.insert(result.outcome.kind);
  if (result.verdict != Verdict::skip) tests_run_.insert(result.test);
  if ((result.is_red() || result.verdict == Verdict::error) && first_trouble_.empty()) {
    first_trouble_ = describe(result);
  }
  if (result.verdict == Verdict::pass && result.outcome.message.empty()) return;
  Group& group = groups_[index(result.verdict)][heading(result)];
  if (group.cases++ == 0) group.first_test = result.test;
}

Outcome Tally::overall() const {
  if (!first_trouble_.empty()) {
    return {.status = Outcome::Status::fail,
            .message = concat(red_ + count(Verdict::error), " of ", cases_,
                              " cases are not green. The first:\n", first_trouble_)};
  }
  if (cases_ == 0) return skipped(Reason::other, "--case leaves out every case");
  std::string reasons;
  const bool all_skipped = count(Verdict::skip) == cases_;
  for (const auto& [reason, group] : groups(all_skipped ? Verdict::skip : Verdict::known)) {
    reasons += concat(reasons.empty() ? "" : "\n", all_skipped ? "" : "known issue ", reason);
  }
  return all_skipped || !reasons.empty() ? skipped(Reason::other, reasons) : passed();
}

std::string describe(const CaseResult& result) {
  return concat("case: ", result.name, '\n', cause(result), "\nreplay: ", result.replay);
}

}  // namespace cts
