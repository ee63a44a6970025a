// The probes whose IR is judged.
#include <algorithm>
#include <iterator>

#include "calls.hpp"
#include "probe_lists.hpp"

namespace cts::lowering {

std::vector<Probes> ir_probes(const Function& function, Level level, bool has_cluster_scope) {
  const auto exists = [&](const KernelSpec& call) {
    return has_cluster_scope || call.scope != Scope::cluster;
  };
  std::vector<Probes> lists;
  if (function.barrier != nullptr) {
    Probe probe = use_of(*function.barrier);
    probe.access.order = Order::seq_cst;
    return {{probe}};
  }
  if (function.fence != nullptr) {
    for (const KernelSpec& call : calls_of(*function.fence, {})) {
      if (exists(call)) lists.push_back({{.access = call, .fence = function.fence}});
    }
    return lists;
  }
  const ApiInfo& api = info(function.api);
  for (const Type type : types_of(function, level)) {
    Probes& list = lists.emplace_back();
    for (KernelSpec call : calls_of(plain_kernel(function.api, type))) {
      if (!exists(call)) continue;
      for (const Order failure_order : all_orders) {
        call.failure_order = failure_order;
        if (is_valid_order(Operation::load, failure_order)) list.push_back({call});
        if (!api.returns_flag()) break;
      }
      if (!api.takes_order() || !api.takes_volatile()) continue;
      if (api.takes_scope() && call.scope != Scope::agent) continue;
      call.is_volatile = true;
      call.weak |= api.returns == Returns::either_success;
      list.push_back({call});
    }
    // A case of its own, since the compiler may refuse the call.
    if (api.is_builtin() && !(api.takes_order() && api.takes_volatile()) &&
        !api.uses("BUFFER_AT")) {
      KernelSpec call = plain_kernel(function.api, type);
      call.is_volatile = true;
      if (!api.is_load_or_store() || api.family != Family::amdgcn) lists.push_back({{call}});
    }
  }
  return lists;
}

std::vector<Probes> rare_ir_probes(const Function& function, bool has_cluster_scope) {
  const FenceInfo* const fence = function.fence;
  std::vector<Probes> lists;
  // AMDGPU's builtins take only constants.
  if (function.family >= Family::amdgcn) return lists;
  if (!(fence != nullptr ? fence->takes_order() : info(function.api).takes_order())) return lists;
  Probes all;
  const Type list_type = fence != nullptr || info(function.api).takes(Type::u32)
                             ? Type::u32
                             : types_of(function, Level::quick).front();
  for (const Probes& list : ir_probes(function, Level::quick, has_cluster_scope)) {
    std::ranges::copy_if(list, std::back_inserter(all), [&](const Probe& each) {
      return each.access.type == list_type && !each.access.is_volatile;
    });
  }
  const Scope scope = fence != nullptr ? fence->scope.value_or(Scope::agent)
                                       : plain_kernel(function.api, Type::u32).scope;
  if (fence != nullptr) {
    for (const Order order : {Order::relaxed, Order::consume}) {
      lists.push_back(
          {{.access = {.type = Type::u32, .scope = scope, .order = order}, .fence = fence}});
    }
    if (fence->fence == Fence::amdgcn) return lists;  // it takes only constants
  }
  for (const RunTime argument : {RunTime::order, RunTime::scope}) {
    const bool takes_scope = fence != nullptr ? !fence->scope : info(function.api).takes_scope();
    if (argument == RunTime::scope && !takes_scope) continue;
    if (fence == nullptr) lists.emplace_back();
    for (Probe probe : all) {
      const KernelSpec& call = probe.access;
      const bool is_strongest =
          call.order == Order::seq_cst && call.failure_order == Order::relaxed;
      if (argument == RunTime::order ? call.scope != scope : !is_strongest) continue;
      probe.run_time = argument;
      (fence != nullptr ? lists.emplace_back() : lists.back()).push_back(probe);
    }
  }
  return lists;
}

}  // namespace cts::lowering
