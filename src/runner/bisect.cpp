#include "bisect.hpp"

#include "cts/runner/options.hpp"
#include "run.hpp"

namespace cts {
namespace {

constexpr int cannot_be_tested = 125;

bool went_wrong = false;

}  // namespace

void note_for_git_bisect(const CaseResult& result) {
  const FailureKind kind = result.outcome.kind;
  went_wrong |= result.verdict == Verdict::fail && kind != FailureKind::compiler_crash &&
                kind != FailureKind::missing_api;
}

int for_git_bisect(int exit_code) {
  if (!options().bisects || exit_code == exit_green) return exit_code;
  return exit_code == exit_red && went_wrong ? exit_red : cannot_be_tested;
}

}  // namespace cts
