// Writes a litmus test in LISA.
#pragma once

#include <string>
#include <vector>

#include "topics/litmus/arrangement.hpp"

namespace cts::litmus::lisa {

struct Draft {
  std::string name;
  std::vector<std::string> initial_values = {};        // "x=1"
  std::vector<std::vector<std::string>> threads = {};  // their instructions
  std::vector<Seat> seats = {};
  std::vector<std::string> shared = {};
  std::vector<std::string> observed = {};
  std::string condition = {};

  [[nodiscard]] std::string text() const;
};

}  // namespace cts::litmus::lisa
