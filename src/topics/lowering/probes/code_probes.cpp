// The probes whose machine code is judged.
#include <algorithm>
#include <iterator>
#include <tuple>

#include "calls.hpp"
#include "probe_lists.hpp"

namespace cts::lowering {
namespace {

constexpr Scope wide_scopes[] = {Scope::workgroup, Scope::agent, Scope::system};

// Another builtin's IR has its HIP twin's order and scope, which decide the code around it.
// AMDGPU's loads and stores have no twin.
bool is_thorough(const Function& function, const Reach& reach) {
  return function.family == Family::builtin || reach.level == Level::full ||
         !reach.has_hip_builtins ||
         (function.family == Family::amdgcn && info(function.api).is_load_or_store());
}

// Each memory for the atomic, with each for its neighbours.
void add_surroundings(Probe probe, Probes& probes) {
  const KernelSpec call = probe.access;
  const bool is_wide = std::ranges::count(wide_scopes, call.scope) > 0;
  const auto add = [&](Surroundings surroundings) {
    probe.surroundings = surroundings;
    probes.push_back(probe);
  };
  const ApiInfo& api = info(call.api);
  // Some take no pointer to global memory as such.
  const Space first = api.reaches(Space::global) ? Space::global : Space::generic;
  for (const Space space : {Space::global, Space::shared, Space::generic, Space::buffer}) {
    if (!api.reaches(space) || (space == Space::buffer && probe.fence != nullptr)) continue;
    if (space == Space::shared ? call.scope != Scope::workgroup : space != first && !is_wide)
      continue;
    probe.access.space = space;
    const bool is_ordered = probe.releases() || probe.acquires();
    if (call.order == Order::relaxed || (probe.releases() && is_wide && space == first)) {
      add(Surroundings::nothing);
    }
    if (is_ordered) add(Surroundings::global);
    if (space == Space::buffer) continue;
    if (is_ordered && is_wide) add(Surroundings::shared);
    if (probe.operation() == Operation::load && call.order == Order::seq_cst && is_wide &&
        api.is_built_in()) {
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
void add_memories(KernelSpec call, bool with_buffer, Probes& probes) {
  const bool takes_order = info(call.api).takes_order();
  for (const auto& [space, scope] : {std::pair{Space::global, Scope::system},
                                     {Space::global, Scope::agent},
                                     {Space::generic, Scope::agent},
                                     {Space::shared, Scope::workgroup},
                                     {Space::buffer, Scope::system}}) {
    if (!info(call.api).reaches(space) || (space == Space::buffer && !with_buffer)) continue;
    call.space = space;
    if (info(call.api).takes_scope()) call.scope = scope;
    if (takes_order) call.order = Order::seq_cst;
    probes.push_back({.access = call,
                      .surroundings = takes_order ? Surroundings::global : Surroundings::nothing,
                      .in_table = space != Space::buffer});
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

void add_barriers(const FenceInfo& fence, const Reach& reach, Probes& probes) {
  std::vector barriers = {&whole_barrier};
  if (reach.has_split_barrier) barriers.push_back(&split_barrier);
  const bool takes_masks = fence.fence == Fence::amdgcn && reach.has_fence_masks;
  Probe probe{.access = {.type = Type::u32, .order = Order::acq_rel}, .fence = &fence};
  for (const Scope scope : wide_scopes) {
    if (fence.scope.value_or(scope) != scope) continue;
    probe.access.scope = scope;
    for (const BarrierInfo* barrier : barriers) {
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

Probes of_barrier(const BarrierInfo& row, const Reach& reach) {
  Probes probes;
  if (reach.is_ptx || row.instruction.empty()) return probes;
  if (row.role != BarrierInfo::transfer) {
    for (const Surroundings surroundings : {Surroundings::global, Surroundings::shared}) {
      probes.emplace_back(use_of(row)).surroundings = surroundings;
    }
    return probes;
  }
  if (!reach.has_shared_memory) return probes;
  // What a transfer has moved is then read by its own wave, or released to others.
  const Api store =
      reach.has_hip_builtins ? Api::api___hip_atomic_store : Api::api___scoped_atomic_store_n;
  const Api load =
      reach.has_hip_builtins ? Api::api___hip_atomic_load : Api::api___scoped_atomic_load_n;
  return {use_of(row),
          {.access = {load, Type::u32, Scope::workgroup, Order::relaxed, {}, Space::shared},
           .transfer = &row},
          {.access = {store, Type::u32, Scope::workgroup, Order::release}, .transfer = &row},
          {.access = {store, Type::u32, Scope::agent, Order::release}, .transfer = &row}};
}

// What tempts an optimizer depends on the width, and on the code that is right beside the call.
void add_neighbours(const Function& function, const Reach& reach, Probes& probes) {
  const ApiInfo& api = info(function.api);
  for (const Type type : {Type::u8, Type::u16, Type::u32, Type::u64}) {
    KernelSpec call = plain_kernel(function.api, type);
    if (!api.takes(type) || api.family > Family::sync) continue;
    if (api.takes_scope()) call.scope = Scope::system;
    if (api.operation == Operation::store && type != Type::u64) {
      probes.push_back(
          {.access = call, .surroundings = Surroundings::record, .operand = Operand::constant});
    }
    if (api.is_load_or_store() || !is_thorough(function, reach)) continue;
    if (api.takes_order()) call.order = Order::seq_cst;
    probes.push_back({call, Surroundings::branches});
    if (!info(api.operation).has_identity || api.fixed_operand()) continue;
    probes.push_back(
        {.access = call, .surroundings = Surroundings::branches, .operand = Operand::identity});
  }
}

// Its IR is that of another builtin, so one probe shows that the back end treats it alike.
Probes of_spelling(const Function& function, const Reach& reach) {
  Probes probes;
  if (!reach.is_default_mode) return probes;
  const ApiInfo& api = info(function.api);
  KernelSpec call = plain_kernel(function.api, api.takes(Type::u32) ? Type::u32 : Type::i32);
  call.scope = Scope::system;
  if (api.takes_order()) call.order = Order::seq_cst;
  probes.push_back({call, Surroundings::global});
  call.space = Space::buffer;
  probes.push_back({call, Surroundings::global});
  add_neighbours(function, reach, probes);
  return probes;
}

Probes of_api(const Function& function, const Reach& reach) {
  if (info(function.api).is_spelling()) return of_spelling(function, reach);
  Probes probes;
  if (reach.is_default_mode) {
    add_neighbours(function, reach, probes);
    for (const Type type : types_of(function, reach.level)) {
      const bool with_buffer =
          is_thorough(function, reach) || type == Type::u32 || type == Type::f32;
      add_memories(plain_kernel(function.api, type), with_buffer, probes);
    }
    if (reach.is_limited_by_pcie && info(function.api).takes(Type::u32))
      add_operands(plain_kernel(function.api, Type::u32), probes);
  }
  if (!info(function.api).takes_order()) return probes;
  const bool thorough = is_thorough(function, reach);
  for (const Type type : {Type::u32, Type::i64, Type::ulong, Type::i32}) {
    if (!info(function.api).takes(type)) continue;
    const KernelSpec plain = plain_kernel(function.api, type);
    for (const KernelSpec& call : calls_of(plain)) {
      if (call.order == Order::consume) continue;  // an acquire, from the IR on
      if (reach.is_default_mode && (thorough || call.scope == plain.scope) && type != Type::i32)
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
  if (!reach.is_ptx) add_barriers(fence, reach, probes);
  if (function.family > Family::gnu && function.family < Family::amdgcn &&
      !is_thorough(function, reach))
    return probes;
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
  if (probe.surroundings == Surroundings::branches) return false;
  if (call.any_memory) return false;
  if (probe.operand == Operand::identity) return call.order == Order::acquire;
  return call.scope == Scope::system && call.order == Order::seq_cst &&
         call.space == Space::global && call.shape == Shape::per_lane;
}

}  // namespace

Probes code_probes(const Function& function, const Reach& reach) {
  Probes probes = function.barrier != nullptr ? of_barrier(*function.barrier, reach)
                  : function.fence != nullptr ? of_fence(function, reach)
                                              : of_api(function, reach);
  std::erase_if(probes, [&](const Probe& probe) {
    const KernelSpec& call = probe.access;
    const bool uses_shared =
        call.space == Space::shared || probe.neighbours_space() == Space::shared;
    // A mode changes what a workgroup needs; below the full level, one wider scope stands for all.
    const bool mode_matters = call.scope == Scope::workgroup || reach.level == Level::full ||
                              (call.scope == Scope::system && call.order == Order::seq_cst);
    return (call.scope == Scope::cluster && !reach.has_cluster_scope) ||
           (call.space == Space::buffer &&
            !(reach.has_fat_pointers && info(call.api).reaches(call.space))) ||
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
