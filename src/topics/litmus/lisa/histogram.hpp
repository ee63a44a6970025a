// Counts the final states of a LISA test's instances. Pure host code.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "cts/abi/litmus_lisa.hpp"
#include "cts/runner/outcome.hpp"
#include "program.hpp"

namespace cts::litmus::lisa {

struct Histogram {
  std::map<State, std::uint64_t> counts;
  std::uint64_t instances = 0;
  std::uint64_t unreported = 0;
  std::uint64_t damaged = 0;  // the word beside one of their locations changed
  bool has_met = false;
  bool has_met_without_branch = false;  // and so every reader saw its flag

  // What one launch left.
  void add(const Program& program, const Shape& shape, const Arguments& given,
           std::span<const Word> reports, std::span<const Word> memory);

  // A failure, if the kernel went wrong in a way that has nothing to do with order.
  [[nodiscard]] std::optional<Outcome> malfunction() const;
};

// What the locations hold before a launch, whatever its multipliers are.
std::vector<Word> initial_memory(const Program& program, const Shape& shape, unsigned instances);

}  // namespace cts::litmus::lisa
