// What is known of each GPU architecture. The rows are in targets.cpp.
#pragma once

#include <string>
#include <string_view>

namespace cts {

// GPUs of one generation need the same code sequences for order and scope.
enum class Generation { unknown, ptx, gfx9, gfx90a, gfx942, gfx10, gfx11, gfx12, gfx1250 };

// What becomes of an instruction that PCIe lacks, on fine-grained memory. Integer add, swap and
// compare-and-swap work on every link that carries atomics, and all works on coarse-grained memory.
enum class Behaviour { works, loses_system_scope, does_nothing };

struct FineGrainedAtomics {
  Behaviour float_on_device;  // its own memory, or that of a peer on its fabric
  Behaviour float_over_pcie;
  Behaviour integer_over_pcie;
};

struct Target {
  std::string_view architectures;  // globs, with spaces between them
  Generation generation;
  FineGrainedAtomics atomics;
  bool float_add_flushes = false;  // denormals, in global memory
  bool apu_has_all = false;        // as an APU, it has every atomic on the host's memory
};

// An architecture that no row names is taken to behave like the newest.
const Target& target_for(const std::string& architecture);

// A target ID without its features.
inline std::string architecture_of(const std::string& target) {
  return target.substr(0, target.find(':'));
}

}  // namespace cts
