#include "trail.hpp"

#include <algorithm>
#include <bit>

namespace cts::values {

std::uint32_t TrailChecker::node_of(Bits value) {
  // Folding the halves first spreads floats, whose low bits are often all zero.
  std::size_t place = (value ^ value >> 32) * 0x9e3779b97f4a7c15 >> shift_;
  while (table_[place] != 0) {
    if (nodes_[table_[place] - 1].value == value) return table_[place] - 1;
    place = (place + 1) & (table_.size() - 1);
  }
  const auto node = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back({value, 0, node});
  table_[place] = node + 1;
  return node;
}

std::uint32_t TrailChecker::root_of(std::uint32_t node) {
  while (nodes_[node].parent != node)
    node = nodes_[node].parent = nodes_[nodes_[node].parent].parent;
  return node;
}

TrailFault TrailChecker::explain_imbalance(std::span<const Edge> edges, Bits final) {
  const auto is_loose = [](const Node& node) { return node.arrivals_less_departures > 0; };
  const Bits loose_end = std::ranges::find_if(nodes_, is_loose)->value;
  ++nodes_[node_of(final)].arrivals_less_departures;
  // Of the edges that compete for one value, blame the last.
  std::optional<std::size_t> blamed;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const Edge& edge = edges[index];
    if (edge.from == edge.to || nodes_[node_of(edge.from)].arrivals_less_departures >= 0) continue;
    if (!blamed || edges[*blamed].from == edge.from) blamed = index;
  }
  if (!blamed) return {.kind = TrailFault::Kind::wrong_end, .loose_end = loose_end};
  return {TrailFault::Kind::never_written, *blamed, loose_end};
}

std::optional<TrailFault> TrailChecker::check(std::span<const Edge> edges, Bits initial,
                                              Bits final) {
  // A trail has a node for each edge, and a wrong one up to two.
  table_.assign(std::bit_ceil(4 * edges.size() + 4), 0);
  shift_ = std::countl_zero(std::uint64_t{table_.size()}) + 1;
  nodes_.clear();

  const std::uint32_t start = node_of(initial);
  ++nodes_[start].arrivals_less_departures;
  --nodes_[node_of(final)].arrivals_less_departures;
  std::size_t joins = 0;
  for (const Edge& edge : edges) {
    const std::uint32_t from = node_of(edge.from);
    if (edge.from == edge.to) continue;
    const std::uint32_t to = node_of(edge.to);
    --nodes_[from].arrivals_less_departures;
    ++nodes_[to].arrivals_less_departures;
    const std::uint32_t from_root = root_of(from);
    const std::uint32_t to_root = root_of(to);
    if (from_root == to_root) continue;
    nodes_[std::max(from_root, to_root)].parent = std::min(from_root, to_root);
    ++joins;
  }

  const auto is_unbalanced = [](const Node& node) { return node.arrivals_less_departures != 0; };
  std::optional<TrailFault> fault;
  if (std::ranges::any_of(nodes_, is_unbalanced)) fault = explain_imbalance(edges, final);
  // An edge that cannot be reached names a lane, which a wrong end does not.
  if (joins + 1 == nodes_.size() || (fault && fault->kind != TrailFault::Kind::wrong_end)) {
    return fault;
  }
  for (std::size_t index = 0; index < edges.size(); ++index) {
    if (root_of(node_of(edges[index].from)) == start) continue;
    return TrailFault{.kind = TrailFault::Kind::disconnected, .edge = index};
  }
  return fault;
}

}  // namespace cts::values
