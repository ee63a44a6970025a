#include "trail.hpp"

#include <algorithm>

namespace cts::values {

std::uint32_t TrailChecker::node_of(Bits value) {
  const std::uint32_t node = numbers_.of(value);
  if (node == nodes_.size()) nodes_.push_back({0, node});
  return node;
}

std::uint32_t TrailChecker::root_of(std::uint32_t node) {
  while (nodes_[node].parent != node)
    node = nodes_[node].parent = nodes_[nodes_[node].parent].parent;
  return node;
}

TrailFault TrailChecker::explain_imbalance(std::span<const Edge> edges, Bits final) {
  const auto is_loose = [](const Node& node) { return node.arrivals_less_departures > 0; };
  const Bits loose_end = numbers_.value(std::ranges::find_if(nodes_, is_loose) - nodes_.begin());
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
  numbers_.reset(2 * edges.size() + 2);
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
