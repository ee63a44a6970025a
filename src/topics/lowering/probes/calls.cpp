#include "calls.hpp"

namespace cts::lowering {

std::vector<Type> types_of(const Function& function, Level level) {
  std::vector<Type> list;
  for (std::size_t i = 0; i < type_table.size(); ++i) {
    const bool has_twin = function.family > Family::builtin && function.family < Family::amdgcn;
    const bool wanted = level != Level::quick || function.family == Family::amdgcn ||
                        Type(i) == Type::u32 || (Type(i) == Type::f32 && !has_twin);
    if (wanted && info(function.api).takes(Type(i))) list.push_back(Type(i));
  }
  if (!list.empty()) return list;
  return {types_of(function, Level::standard).front()};
}

std::vector<KernelSpec> calls_of(KernelSpec call) {
  if (!info(call.api).takes_order()) return {call};
  std::vector<KernelSpec> calls;
  for (const Scope scope : all_scopes) {
    if (scope != call.scope && !info(call.api).takes_scope()) continue;
    if (!info(call.api).takes(scope)) continue;
    for (const Order order : all_orders) {
      call.scope = scope;
      call.order = order;
      if (is_valid_order(info(call.api).operation, order)) calls.push_back(call);
    }
  }
  return calls;
}

std::vector<KernelSpec> calls_of(const FenceInfo& fence, Api partner) {
  std::vector<KernelSpec> calls;
  for (const Scope scope : all_scopes) {
    for (const Order order : {Order::acquire, Order::release, Order::acq_rel, Order::seq_cst}) {
      if (fence.scope.value_or(scope) != scope) continue;
      if (!fence.takes_order() && order != Order::seq_cst) continue;
      calls.push_back({.api = partner, .type = Type::u32, .scope = scope, .order = order});
    }
  }
  return calls;
}

Probe use_of(const BarrierInfo& row) {
  const bool is_transfer = row.role == BarrierInfo::transfer;
  return {.access = {.type = Type::u32, .scope = row.scope, .order = Order::acq_rel},
          .fence = row.role == BarrierInfo::fenced ? nullptr : find_fence(Fence::amdgcn, row.scope),
          .barrier = is_transfer ? &whole_barrier : &row,
          .transfer = is_transfer ? &row : nullptr};
}

}  // namespace cts::lowering
