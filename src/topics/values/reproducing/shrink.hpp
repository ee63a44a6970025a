// Finds the fewest calls and threads with which a case still fails.
#pragma once

#include <functional>
#include <optional>

#include "excerpt.hpp"
#include "topics/values/oracle/explanations.hpp"

namespace cts::values {

using Machine = std::function<Observation(const Plan&, Memory, Parties)>;

struct Shrunk {
  Excerpt excerpt;
  std::optional<Observation> seen;  // of its plan; none for a crowd that has not failed yet
};

// Beyond this many calls there are too many right outcomes to list.
inline constexpr std::size_t most_listed_calls = 3;

// At most that many calls, or else a crowd. Nothing if the failure fits neither.
std::optional<Shrunk> shrink(const Case& test_case, const Plan& plan, const Outcome& failure,
                             const Machine& machine, const Oracle& oracle);

}  // namespace cts::values
