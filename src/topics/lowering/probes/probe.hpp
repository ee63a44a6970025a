// A probe is one call, and what stands around it in its small kernel.
#pragma once

#include <string>
#include <string_view>

#include "cts/runner/parameters.hpp"
#include "topics/lowering/lowering.hpp"

namespace cts::lowering {

enum class Surroundings {
  nothing,       // so that no other access's wait stands in for a missing one
  global,        // plain loads and stores of global memory, before a release and after an acquire
  shared,        // the same, of shared memory
  global_store,  // a seq_cst store before a seq_cst load
  shared_store,
  itself,    // the same call again
  loop,      // a loop that ends when the loaded value changes
  variable,  // a __device__ variable, which a whole wave reads after acquiring another
  record,    // a wider plain store of a constant, which clears the record that the cell is in
  branches,  // the same call in both arms of a branch
};

// The constant, or the arithmetic, that an optimizer sees.
enum class Operand { unknown, identity, negated, all_ones, constant };

// Which argument is no constant to clang's front end, which then emits the code for every value.
enum class RunTime { nothing, order, scope };

struct Probe {
  // With a fence, order and scope are the fence's, and the access is a relaxed one at that scope.
  // The fence comes before a store, after an earlier store, or else after the access.
  KernelSpec access;
  Surroundings surroundings = Surroundings::nothing;
  const FenceInfo* fence = nullptr;
  Operand operand = Operand::unknown;
  // In place of the access. A bare one stands between the fence's release and its acquire.
  const BarrierInfo* barrier = nullptr;
  // Before the access or the barrier, which then needs it to be complete.
  const BarrierInfo* transfer = nullptr;
  RunTime run_time = RunTime::nothing;
  unsigned masks = 0;     // a bit for each of fence_masks that the fence is given
  bool in_table = false;  // of what each function compiles to

  [[nodiscard]] Operation operation() const { return info(access.api).operation; }
  [[nodiscard]] bool has_payload() const {
    return surroundings == Surroundings::global || surroundings == Surroundings::shared;
  }
  [[nodiscard]] bool follows_store() const {
    return surroundings == Surroundings::global_store || surroundings == Surroundings::shared_store;
  }
  [[nodiscard]] Space neighbours_space() const {
    return surroundings == Surroundings::shared || surroundings == Surroundings::shared_store
               ? Space::shared
               : Space::global;
  }
  [[nodiscard]] std::vector<std::string_view> mask_names() const;
  // Whether its fence, if it has one, has to order accesses to that memory.
  [[nodiscard]] bool covers(Space space) const;
  // __builtin_amdgcn_fence takes neither relaxed nor consume, so that an error is right.
  [[nodiscard]] bool may_be_rejected() const;
  [[nodiscard]] bool releases() const;
  [[nodiscard]] bool acquires() const;

  // In bits. In a listing, their widths tell the atomic and the plain accesses apart.
  [[nodiscard]] unsigned width() const {
    return info(access.type).bytes() * info(access.api).elements() * 8;
  }
  [[nodiscard]] unsigned width_before() const;
  [[nodiscard]] unsigned width_after() const;
  [[nodiscard]] unsigned width_of_variable() const { return width() == 64 ? 32 : 64; }
};

// On integers. No other read-modify-write has a PCIe transaction.
constexpr bool is_carried_by_pcie(Operation operation) {
  return operation == Operation::add || operation == Operation::exchange ||
         operation == Operation::compare_exchange;
}

// Users' filters and known-issues files hold these words.
void add_parameters(Parameters& parameters, const Probe& probe);

// Only what varies among the calls of one function and type: "scope=agent order=acquire".
void add_parameters(Parameters& parameters, const KernelSpec& call);
std::string name_of_call(const KernelSpec& call);

}  // namespace cts::lowering
