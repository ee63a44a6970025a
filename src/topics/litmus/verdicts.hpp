// The outcomes that built and generated litmus tests have in common.
#pragma once

#include <string_view>

#include "cts/runner/outcome.hpp"

namespace cts::litmus {

// The explanation of a forbidden outcome in which every value is one that some thread wrote.
inline constexpr std::string_view weak_outcome = "weak-outcome";

Outcome forbidden_outcome(std::string_view by_whom, std::string_view outcome, std::uint64_t count,
                          std::uint64_t instances);
Outcome never_met();
Outcome passed_beside_control(std::uint64_t instances, bool control_failed);

// It is settled once the test or its control has shown a forbidden outcome.
enum class Progress { tested_nothing, unconfirmed, settled };
Progress progress_of(const Outcome& outcome);

}  // namespace cts::litmus
