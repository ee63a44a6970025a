// What one thread of a litmus test calls, with which order and scope.
#pragma once

#include "cts/abi/litmus_kernels.hpp"

namespace cts::litmus {

struct Action {
  Event::Kind kind = Event::Kind::none;
  Api api{};
  Order order = Order::relaxed;
  Scope scope = Scope::agent;
  Location location = x;
  std::uint8_t value = 0;
  std::uint8_t plain_words = 0;
};

struct FenceUse {
  Order order = Order::relaxed;
  Scope scope = Scope::agent;

  friend constexpr bool operator==(const FenceUse&, const FenceUse&) = default;
};

// Two actions, and the fences between them.
struct Part {
  Action first;
  Action second;
  Fence fence = Fence::none;
  FenceUse fences[2] = {};
  unsigned fence_count = 0;
};

// The order of one side of a synchronization.
constexpr Order order_of(Ordering ordering, bool releases, bool can_be_acq_rel) {
  if (ordering == Ordering::relaxed) return Order::relaxed;
  if (ordering == Ordering::seq_cst) return Order::seq_cst;
  if (ordering == Ordering::acq_rel && can_be_acq_rel) return Order::acq_rel;
  return releases ? Order::release : Order::acquire;
}

constexpr Order order_on_failure(Order order) {
  if (order == Order::release) return Order::relaxed;
  return order == Order::acq_rel ? Order::acquire : order;
}

constexpr Action action_of(const Spec& spec, const Event& event) {
  using Kind = Event::Kind;
  Action action{.kind = event.kind, .scope = event.in_workgroup ? Scope::workgroup : spec.scope};
  if (event.kind == Kind::send || event.kind == Kind::receive) {
    action.plain_words = info(spec.litmus).plain_payload_words;
    return action;
  }
  action.location = spec.one_location ? x : event.location;
  action.value = event.value;
  if (event.kind == Kind::advance) action.api = Api::api___hip_atomic_compare_exchange_strong;
  if (event.kind != Kind::write && !event.reads_location()) return action;
  action.api = event.reads_location() ? reader_of(spec.primitive.api) : spec.primitive.api;
  if (spec.primitive.fence == Fence::none) {
    action.order =
        order_of(spec.ordering, !event.reads_location(), !spec.primitive.is_load_store());
  }
  return action;
}

// One fence acquires after a read, and one releases before a write. Where they would be the same,
// there is only one, so that a second cannot make up for it.
constexpr Part part_of(const Spec& spec, unsigned thread) {
  const Event(&events)[max_events] = info(spec.litmus).threads[thread];
  Part part{action_of(spec, events[0]), action_of(spec, events[1]), spec.primitive.fence};
  if (part.fence == Fence::none || events[1].kind == Event::Kind::none) return part;
  if (events[0].reads_location()) {
    part.fences[part.fence_count++] = {order_of(spec.ordering, false, true), part.first.scope};
    if (events[1].kind != Event::Kind::write) return part;
  }
  const FenceUse release{order_of(spec.ordering, true, true), part.second.scope};
  if (part.fences[0] != release) part.fences[part.fence_count++] = release;
  return part;
}

}  // namespace cts::litmus
