// Reads the generated tests in memory_model/tests/, whose format docs/memory-model.md describes.
#pragma once

#include <memory>
#include <set>

#include "cts/runner/options.hpp"
#include "cts/runner/parameters.hpp"
#include "draft.hpp"
#include "program.hpp"

namespace cts::litmus::lisa {

struct Outcomes {
  std::vector<std::string> observed = {};
  std::set<State> allowed = {};
  std::set<State> weak = {};  // what the control allows besides
};

struct Generated {
  Parameters parameters;
  Level level;  // the lowest that has it
  Draft test;
  Draft control;
  std::shared_ptr<const Outcomes> outcomes;

  [[nodiscard]] bool uses_peer() const { return test.seats.back().is_outside; }
  // With a condition that rules out the weak outcomes, so that --litmus can judge it.
  [[nodiscard]] std::string text() const;
};

// Of all its files, in the order of their names. Throws BadInput.
std::vector<Generated> read_families(const std::string& folder);

}  // namespace cts::litmus::lisa
