// A serial order of a cell's operations exists exactly when the (old, new) pairs, as edges, form
// one trail from the initial to the final value: balanced degrees, and connected.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "numbering.hpp"

namespace cts::values {

struct Edge {
  Bits from;
  Bits to;
};

struct TrailFault {
  enum class Kind {
    never_written,  // more edges leave `edge`'s start than could have reached it
    wrong_end,      // the edges leave `loose_end`, and not the final value
    disconnected,   // no path leads from the initial value to `edge`
  };

  Kind kind;
  std::size_t edge = 0;
  Bits loose_end = 0;  // a value that was written and that nothing then saw
};

// Takes linear time. It keeps its tables from one cell to the next.
class TrailChecker {
 public:
  std::optional<TrailFault> check(std::span<const Edge> edges, Bits initial, Bits final);

 private:
  struct Node {
    std::int32_t arrivals_less_departures;
    std::uint32_t parent;
  };

  std::uint32_t node_of(Bits value);
  std::uint32_t root_of(std::uint32_t node);
  TrailFault explain_imbalance(std::span<const Edge> edges, Bits final);

  std::vector<Node> nodes_;
  Numbering numbers_;
};

}  // namespace cts::values
