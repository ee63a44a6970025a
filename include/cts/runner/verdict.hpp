// An outcome once it has been judged, and the words that files and reports use for it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cts/catalog/kernel_id.hpp"
#include "cts/known_bugs/witness.hpp"
#include "cts/runner/outcome.hpp"
#include "cts/runner/parameters.hpp"
#include "cts/runner/toolchain.hpp"

namespace cts {

struct KnownIssue;

enum class Verdict { pass, fail, skip, known, fixed, error };
inline constexpr Verdict all_verdicts[] = {Verdict::pass,  Verdict::fail,  Verdict::skip,
                                           Verdict::known, Verdict::fixed, Verdict::error};

// Stands for the case in a result that concerns a test as a whole.
inline constexpr std::string_view whole_test = "*";

// One key of a known-issue entry.
struct DraftField {
  std::string_view key;
  std::variant<std::string, std::vector<std::string>> value;
};

using Draft = std::vector<DraftField>;

struct CaseResult {
  std::string test;
  std::string name;
  std::string_view topic;  // the test's tag that names one; empty if it has none
  Parameters parameters;
  Outcome outcome;
  Verdict verdict = Verdict::pass;
  const KnownIssue* issue = nullptr;  // for known and fixed
  bool made_red = false;              // by --require or --fixed-is-failure
  double seconds = 0;
  std::uint64_t seed = 0;
  std::uint64_t run_seed = 0;  // the --seed that replays it
  std::string replay;
  std::optional<KernelId> kernel;
  Draft draft;                             // of a known issue that would waive a failure
  std::optional<Toolchain> own_toolchain;  // of a case that compiles its own code
  AskWitness ask_witness;                  // see Needs
  const Bug* bug = nullptr;  // that explains a failure, even if its known issue does not apply

  [[nodiscard]] bool is_red() const { return verdict == Verdict::fail || made_red; }
};

std::string_view name_of(Verdict verdict);
std::string_view name_of(FailureKind kind);
std::optional<FailureKind> failure_kind_named(std::string_view name);
std::string all_failure_kinds();

}  // namespace cts
