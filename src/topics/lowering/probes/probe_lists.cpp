#include "probe_lists.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace cts::lowering {
namespace {

using Probes = std::vector<Probe>;

constexpr Scope wide_scopes[] = {Scope::workgroup, Scope::agent, Scope::system};

std::vector<Type> types_of(const Function& function, Level level) {
  std::vector<Type> list;
  for (std::size_t i = 0; i < type_table.size(); ++i) {
    const bool has_twin = function.family == Family::scoped || function.family == Family::gnu;
    const bool wanted = level != Level::quick || function.family == Family::amdgcn ||
                        Type(i) == Type::u32 || (Type(i) == Type::f32 && !has_twin);
    if (wanted && info(function.api).takes(Type(i))) list.push_back(Type(i));
  }
  return list;
}

// Every scope and order of a function that takes them. A compare-exchange fails as relaxed.
std::vector<KernelSpec> calls_of(KernelSpec call) {
  if (!info(call.api).takes_order()) return {call};
  std::vector<KernelSpec> calls;
  for (const Scope scope : all_scopes) {
    if (scope != call.scope && !info(call.api).takes_scope()) continue;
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

// Each memory for the atomic, with each for its neighbours.
void add_surroundings(Probe probe, Probes& probes) {
  const KernelSpec call = probe.access;
  const bool is_wide = std::ranges::count(wide_scopes, call.scope) > 0;
  const auto add = [&](Surroundings surroundings) {
    probe.surroundings = surroundings;
    probes.push_back(probe);
  };
  for (const Space space : all_spaces) {
    if (space == Space::shared ? call.scope != Scope::workgroup
                               : space == Space::generic && !is_wide)
      continue;
    probe.access.space = space;
    const bool orders = probe.releases() || probe.acquires();
    if (call.order == Order::relaxed || (probe.releases() && is_wide && space == Space::global)) {
      add(Surroundings::nothing);
    }
    if (orders) add(Surroundings::global);
    if (orders && is_wide) add(Surroundings::shared);
    if (probe.operation() == Operation::load && call.order == Order::seq_cst && is_wide) {
      add(Surroundings::global_store);
      add(Surroundings::shared_store);
    }
  }
}

// What tempts an optimizer to drop an atomic, weaken it, or merge it with others.
void add_temptations(const KernelSpec& plain, Probes& probes) {
  const ApiInfo& api = info(plain.api);
  KernelSpec call = plain;
  call.is_volatile = true;
  probes.push_back({call, Surroundings::itself});
  if (api.operation == Operation::load) probes.push_back({plain, Surroundings::loop});
  if (api.is_load_or_store()) return;
  call.shape = Shape::uniform_operand;
  probes.push_back({call});
  const bool has_identity = info(api.operation).has_identity;
  for (const Order order : {Order::relaxed, Order::acquire, Order::release, Order::acq_rel}) {
    call = plain;
    call.order = order;
    const Surroundings surroundings =
        order == Order::relaxed ? Surroundings::nothing : Surroundings::global;
    if (has_identity)
      probes.push_back(
          {.access = call, .surroundings = surroundings, .operand = Operand::identity});
    call.discards = true;
    probes.push_back({call, surroundings});
  }
  for (const Scope scope : wide_scopes) {
    call = plain;
    call.scope = scope;
    if (api.returns_flag()) {
      call.failure_order = Order::acquire;
      probes.push_back({call, Surroundings::global});
    }
    call.order = Order::seq_cst;
    call.shape = Shape::uniform_operand;
    probes.push_back({call, Surroundings::global});
  }
}

// A type changes the instruction, or brings a loop, in each memory.
void add_memories(KernelSpec call, Probes& probes) {
  const bool takes_order = info(call.api).takes_order();
  for (const auto& [space, scope] : {std::pair{Space::global, Scope::system},
                                     {Space::global, Scope::agent},
                                     {Space::generic, Scope::agent},
                                     {Space::shared, Scope::workgroup}}) {
    if (!info(call.api).reaches(space)) continue;
    call.space = space;
    if (info(call.api).takes_scope()) call.scope = scope;
    if (takes_order) call.order = Order::seq_cst;
    probes.push_back({.access = call,
                      .surroundings = takes_order ? Surroundings::global : Surroundings::nothing,
                      .in_table = true});
  }
}

// An optimizer may rewrite an operation for its operand, into one that PCIe does not carry.
void add_operands(KernelSpec call, Probes& probes) {
  const ApiInfo& api = info(call.api);
  if (api.takes_order()) {
    call.scope = Scope::system;
    call.order = Order::seq_cst;
  }
  if (!is_carried_by_pcie(api.operation) || call.scope != Scope::system) return;
  call.any_memory = true;
  for (const Operand operand : {Operand::identity, Operand::negated, Operand::all_ones}) {
    for (const auto& [type, space, shape] : {std::tuple{Type::u32, Space::global, Shape::per_lane},
                                             {Type::u32, Space::global, Shape::uniform_operand},
                                             {Type::u64, Space::generic, Shape::per_lane}}) {
      call.type = type;
      call.space = space;
      call.shape = shape;
      probes.push_back({.access = call, .operand = operand});
    }
  }
}

// Data that a whole wave reads, and that nothing in the kernel writes, invites a scalar load.
void add_variable(Probe probe, Probes& probes) {
  probe.surroundings = Surroundings::variable;
  const bool is_weakest = probe.access.order == Order::acquire ||
                          (probe.fence != nullptr && !probe.fence->takes_order());
  if (is_weakest && probe.acquires() && std::ranges::count(wide_scopes, probe.access.scope) > 0) {
    probes.push_back(probe);
  }
}

// A mask limits what a fence orders, and the atomics that it can acquire from.
void add_masks(Probe probe, Probes& probes) {
  const KernelSpec& call = probe.access;
  if (call.order > Order::release || call.discards) return;
  if (std::ranges::count(wide_scopes, call.scope) == 0) return;
  for (probe.masks = 1; probe.masks < 1U << std::size(fence_masks); ++probe.masks) {
    Probes all;
    add_surroundings(probe, all);
    std::ranges::copy_if(all, std::back_inserter(probes), [](const Probe& each) {
      return each.has_payload() && each.covers(each.neighbours_space()) &&
             (each.releases() || each.covers(each.access.space));
    });
  }
}

void add_barriers(const Function& function, const Reach& reach, Probes& probes) {
  const FenceInfo& fence = *function.fence;
  std::vector barriers = {function.is_barrier ? Barrier::the_function : Barrier::whole};
  if (!function.is_barrier && reach.has_split_barrier) barriers.push_back(Barrier::split);
  const bool takes_masks = fence.fence == Fence::amdgcn && reach.has_fence_masks;
  Probe probe{.access = {.type = Type::u32, .order = Order::acq_rel}, .fence = &fence};
  for (const Scope scope : wide_scopes) {
    if (fence.scope.value_or(scope) != scope) continue;
    probe.access.scope = scope;
    for (const Barrier barrier : barriers) {
      probe.barrier = barrier;
      for (probe.masks = 0; probe.masks < (takes_masks ? 1U << std::size(fence_masks) : 1);
           ++probe.masks) {
        for (const Surroundings surroundings : {Surroundings::global, Surroundings::shared}) {
          probe.surroundings = surroundings;
          if (probe.covers(probe.neighbours_space())) probes.push_back(probe);
        }
      }
    }
  }
}

Probes of_api(const Function& function, const Reach& reach) {
  Probes probes;
  if (reach.is_default_mode) {
    for (const Type type : types_of(function, reach.level)) {
      add_memories(plain_kernel(function.api, type), probes);
    }
    if (reach.is_limited_by_pcie) add_operands(plain_kernel(function.api, Type::u32), probes);
  }
  if (!info(function.api).takes_order()) return probes;
  // Another builtin's IR has its HIP twin's order and scope, which decide the code around it.
  const bool thorough =
      function.family == Family::builtin || reach.level == Level::full || !reach.has_hip_builtins;
  for (const Type type : {Type::u32, Type::i64, Type::ulong}) {
    if (!info(function.api).takes(type)) continue;
    const KernelSpec plain = plain_kernel(function.api, type);
    for (const KernelSpec& call : calls_of(plain)) {
      if (call.order == Order::consume) continue;  // an acquire, from the IR on
      if (reach.is_default_mode && (thorough || call.scope == plain.scope))
        add_variable({call}, probes);
      if (thorough) {
        add_surroundings({call}, probes);
      } else if (reach.is_default_mode && call.scope == plain.scope) {
        probes.push_back(
            {call, call.order == Order::relaxed ? Surroundings::nothing : Surroundings::global});
      }
      if (!thorough && reach.is_default_mode && call.scope == Scope::system &&
          call.order == Order::release) {
        probes.push_back({call});
      }
    }
    if (thorough && reach.is_default_mode && function.family <= Family::scoped) {
      add_temptations(plain, probes);
    }
    if (reach.level != Level::full || type != Type::u32) break;
  }
  return probes;
}

Probes of_fence(const Function& function, const Reach& reach) {
  const FenceInfo& fence = *function.fence;
  constexpr Api partners[][3] = {
      {Api::api___hip_atomic_store, Api::api___hip_atomic_load, Api::api___hip_atomic_fetch_add},
      {Api::api___scoped_atomic_store_n, Api::api___scoped_atomic_load_n,
       Api::api___scoped_atomic_fetch_add}};
  Probes probes;
  if (!reach.is_ptx) add_barriers(function, reach, probes);
  if (function.is_barrier) return probes;
  for (const Api partner : partners[reach.has_hip_builtins ? 0 : 1]) {
    for (KernelSpec call : calls_of(fence, partner)) {
      // An addition that returns nothing completes like a store, and PTX gives it no acquire.
      call.discards = !info(partner).is_load_or_store();
      if (call.discards && reach.is_ptx) continue;
      const Probe probe{.access = call, .fence = &fence};
      add_surroundings(probe, probes);
      if (reach.is_default_mode) add_variable(probe, probes);
      if (fence.fence == Fence::amdgcn && reach.has_fence_masks) add_masks(probe, probes);
    }
  }
  return probes;
}

// A sample: the strongest order at system scope, and an operand that changes nothing.
bool is_quick(const Probe& probe, const Function& function) {
  const KernelSpec& call = probe.access;
  // Reading the headers a second time would double the level's cost.
  if (function.family == Family::wrapper || call.type != Type::u32) return false;
  if (function.family != Family::builtin && function.fence == nullptr) return false;
  if (call.any_memory) return false;
  if (probe.operand == Operand::identity) return call.order == Order::acquire;
  return call.scope == Scope::system && call.order == Order::seq_cst &&
         call.space == Space::global && call.shape == Shape::per_lane;
}

}  // namespace

std::vector<Probes> ir_probes(const Function& function, Level level, bool has_cluster_scope) {
  const auto exists = [&](const KernelSpec& call) {
    return has_cluster_scope || call.scope != Scope::cluster;
  };
  std::vector<Probes> lists;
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
      if (!api.takes_order() || (api.takes_scope() && call.scope != Scope::agent)) continue;
      call.is_volatile = true;
      call.weak |= api.returns == Returns::either_success;
      list.push_back({call});
    }
  }
  return lists;
}

std::vector<Probes> rare_ir_probes(const Function& function, bool has_cluster_scope) {
  const FenceInfo* const fence = function.fence;
  std::vector<Probes> lists;
  // AMDGPU's builtins take only constants.
  if (function.family == Family::wrapper || function.family == Family::amdgcn) return lists;
  Probes all;
  for (const Probes& list : ir_probes(function, Level::quick, has_cluster_scope)) {
    std::ranges::copy_if(list, std::back_inserter(all), [](const Probe& each) {
      return each.access.type == Type::u32 && !each.access.is_volatile;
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
    if (argument == RunTime::scope && function.family == Family::gnu) continue;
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

Probes code_probes(const Function& function, const Reach& reach) {
  Probes probes = function.fence != nullptr ? of_fence(function, reach) : of_api(function, reach);
  std::erase_if(probes, [&](const Probe& probe) {
    const KernelSpec& call = probe.access;
    const bool uses_shared =
        call.space == Space::shared || probe.neighbours_space() == Space::shared;
    // A mode changes what a workgroup needs; below the full level, one wider scope stands for all.
    const bool mode_matters = call.scope == Scope::workgroup || reach.level == Level::full ||
                              (call.scope == Scope::system && call.order == Order::seq_cst);
    return (call.scope == Scope::cluster && !reach.has_cluster_scope) ||
           (uses_shared && !reach.has_shared_memory) || (!reach.is_default_mode && !mode_matters) ||
           (reach.level == Level::quick && !(reach.is_default_mode && is_quick(probe, function))) ||
           (reach.is_ptx && (probe.surroundings == Surroundings::itself ||
                             probe.surroundings == Surroundings::variable ||
                             probe.surroundings == Surroundings::loop));
  });
  for (Probe& probe : probes) {
    if (reach.is_ptx && probe.has_payload()) probe.surroundings = Surroundings::nothing;
  }
  return probes;
}

}  // namespace cts::lowering
