// A probe is one call, and what stands around it in its small kernel.
#pragma once

#include <string>
#include <string_view>

#include "cts/runner/parameters.hpp"
#include "lowering.hpp"

namespace cts::lowering {

enum class Surroundings {
  nothing,       // so that no other access's wait stands in for a missing one
  global,        // plain loads and stores of global memory, before a release and after an acquire
  shared,        // the same, of shared memory
  global_store,  // a seq_cst store before a seq_cst load
  shared_store,
  itself,  // the same call again
  loop,    // a loop that ends when the loaded value changes
};

struct Probe {
  // With a fence, order and scope are the fence's, and the access is a relaxed one at that scope.
  // The fence comes before a store, after an earlier store, or else after the access.
  KernelSpec access;
  Surroundings surroundings = Surroundings::nothing;
  const FenceInfo* fence = nullptr;
  bool identity_operand = false;  // a constant that leaves the cell as it is
  bool in_table = false;          // of what each function compiles to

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
  [[nodiscard]] bool releases() const;
  [[nodiscard]] bool acquires() const;

  // In bits. In a listing, their widths tell the atomic and the plain accesses apart.
  [[nodiscard]] unsigned width() const { return info(access.type).bytes() * 8; }
  [[nodiscard]] unsigned width_before() const;
  [[nodiscard]] unsigned width_after() const;
};

// Users' filters and known-issues files hold these words.
void add_parameters(Parameters& parameters, const Probe& probe);

// Only what varies among the calls of one function and type: "scope=agent order=acquire".
void add_parameters(Parameters& parameters, const KernelSpec& call);
std::string name_of_call(const KernelSpec& call);

}  // namespace cts::lowering
