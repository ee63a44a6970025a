#include "cts/runner/verdict.hpp"

#include "cts/runner/options.hpp"

namespace cts {

std::string_view name_of(Level level) {
  switch (level) {
    case Level::quick: return "quick";
    case Level::standard: return "standard";
    case Level::full: return "full";
  }
  return {};
}

std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::pass: return "pass";
    case Verdict::fail: return "fail";
    case Verdict::skip: return "skip";
    case Verdict::known: return "known";
    case Verdict::fixed: return "fixed";
    case Verdict::error: return "error";
  }
  return {};
}

// Empty past the last kind, which is how the loops below find the end.
std::string_view name_of(FailureKind kind) {
  switch (kind) {
    case FailureKind::wrong_final: return "wrong-final";
    case FailureKind::wrong_return: return "wrong-return";
    case FailureKind::stray_write: return "stray-write";
    case FailureKind::nothing_ran: return "nothing-ran";
    case FailureKind::missing_api: return "missing-api";
    case FailureKind::compiler_crash: return "compiler-crash";
    case FailureKind::missing_diagnostic: return "missing-diagnostic";
    case FailureKind::unexpected_diagnostic: return "unexpected-diagnostic";
    case FailureKind::hip_error: return "hip-error";
    case FailureKind::hang: return "hang";
    case FailureKind::crash: return "crash";
    case FailureKind::forbidden_outcome: return "forbidden-outcome";
    case FailureKind::wrong_ir: return "wrong-ir";
    case FailureKind::wrong_machine_code: return "wrong-machine-code";
  }
  return {};
}

std::optional<FailureKind> failure_kind_named(std::string_view name) {
  for (int kind = 0; !name_of(FailureKind{kind}).empty(); ++kind) {
    if (name_of(FailureKind{kind}) == name) return FailureKind{kind};
  }
  return std::nullopt;
}

std::string all_failure_kinds() {
  std::string names;
  for (int kind = 0; !name_of(FailureKind{kind}).empty(); ++kind) {
    names.append(names.empty() ? "" : ", ").append(name_of(FailureKind{kind}));
  }
  return names;
}

}  // namespace cts
