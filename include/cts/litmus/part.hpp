// What one party of a litmus test calls, with which order and scope.
#pragma once

#include "cts/litmus/spec.hpp"

namespace cts::litmus {

struct Action {
  Step::Kind kind = Step::Kind::none;
  Api api{};
  Order order = Order::relaxed;
  Scope scope = Scope::agent;
  Flag flag = x;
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

constexpr Action action_of(const Spec& spec, const Step& step) {
  using Kind = Step::Kind;
  Action action{.kind = step.kind, .scope = step.in_workgroup ? Scope::workgroup : spec.scope};
  if (step.kind == Kind::send || step.kind == Kind::receive) {
    action.plain_words = info(spec.shape).plain_payload_words;
    return action;
  }
  action.flag = spec.one_location ? x : step.flag;
  action.value = step.value;
  if (step.kind == Kind::advance) action.api = Api::api___hip_atomic_compare_exchange_strong;
  if (step.kind != Kind::write && !step.reads_flag()) return action;
  action.api = step.reads_flag() ? reader_of(spec.through.api) : spec.through.api;
  if (spec.through.fence == Fence::none) {
    action.order = order_of(spec.ordering, !step.reads_flag(), !spec.through.is_load_store());
  }
  return action;
}

// One fence acquires after a read, and one releases before a write. Where they would be the same,
// there is only one, so that a second cannot make up for it.
constexpr Part part_of(const Spec& spec, unsigned party) {
  const Step(&steps)[max_steps] = info(spec.shape).parties[party];
  Part part{action_of(spec, steps[0]), action_of(spec, steps[1]), spec.through.fence};
  if (part.fence == Fence::none || steps[1].kind == Step::Kind::none) return part;
  if (steps[0].reads_flag()) {
    part.fences[part.fence_count++] = {order_of(spec.ordering, false, true), part.first.scope};
    if (steps[1].kind != Step::Kind::write) return part;
  }
  const FenceUse release{order_of(spec.ordering, true, true), part.second.scope};
  if (part.fences[0] != release) part.fences[part.fence_count++] = release;
  return part;
}

}  // namespace cts::litmus
