// What each generation of AMD GPU needs at each scope, from the memory model's code sequences in
// LLVM's AMDGPUUsage.rst.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cts/catalog/axes.hpp"
#include "cts/catalog/targets.hpp"

namespace cts::audit {

// Each text holds words that an instruction must have; an empty one asks for nothing. What a wider
// scope asks for will always do as well.
struct CodeSequence {
  std::string_view load = {};
  std::string_view store = {};
  std::string_view atomic = {};
  std::string_view write_back = {};
  std::string_view far_invalidate = {};  // of a cache that would refill the near one, so first
  std::string_view near_invalidate = {};
  bool release_waits = true;  // for global memory; waits for shared memory are always needed
  bool acquire_waits = true;
  // If not, they need waits between them and the wave's accesses.
  bool cache_operations_keep_order = true;
};

struct Mode {
  std::string_view name;
  std::string_view flag = {};
  std::string_view directive = {};  // in the kernel's descriptor, if the flag has had its effect
  bool has_shared_memory = true;
  std::string_view attribute = {};  // what asks for it from clang 23 on, which ignores the flag
};

struct MemoryModel {
  Generation generation;
  Mode mode;
  CodeSequence workgroup;
  CodeSequence agent;
  CodeSequence system;
  bool counts_stores_apart = false;
  bool has_split_barrier = false;
  const CodeSequence* cluster = nullptr;  // without clusters, one is the whole agent
  bool replays =
      false;  // a fault repeats the accesses that follow one whose address is not yet translated

  // Narrower scopes need nothing.
  [[nodiscard]] const CodeSequence& at(Scope scope) const {
    if (scope <= Scope::workgroup) return workgroup;
    if (scope == Scope::cluster && cluster != nullptr) return *cluster;
    return scope == Scope::system ? system : agent;
  }
};

// One for each mode, the compiler's default first. None for an architecture that is not known.
std::vector<const MemoryModel*> models_of(const std::string& architecture);

}  // namespace cts::audit
