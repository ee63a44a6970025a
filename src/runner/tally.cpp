#include "tally.hpp"

#include "cts/text.hpp"
#include "known_issues.hpp"

namespace cts {
namespace {

std::string heading(const CaseResult& result) {
  if (result.issue != nullptr) return result.issue->id + ": " + result.issue->summary;
  return result.verdict == Verdict::fail ? result.test : result.outcome.message;
}

std::string cause(const CaseResult& result) {
  if (result.verdict == Verdict::fixed) return "no longer shows the known issue " + heading(result);
  if (result.verdict == Verdict::skip) return "required, but skipped: " + result.outcome.message;
  const Outcome& failure = result.outcome;
  return concat(name_of(failure.kind), ": ", failure.message,
                failure.explanation.empty() ? "" : "\nexplanation: ", failure.explanation);
}

}  // namespace

void Tally::add(const CaseResult& result) {
  ++cases_;
  ++counts_[index(result.verdict)];
  red_ += result.is_red() ? 1 : 0;
  operations_ += result.outcome.operations;
  if (result.verdict == Verdict::pass && result.outcome.message.empty()) return;
  Group& group = groups_[index(result.verdict)][heading(result)];
  if (group.cases++ == 0) group.first_test = result.test;
}

std::string describe(const CaseResult& result) {
  return concat("case: ", result.name, '\n', cause(result), "\nreplay: ", result.replay);
}

}  // namespace cts
