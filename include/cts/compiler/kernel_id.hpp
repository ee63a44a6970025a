// Names a kernel that the compiler under test can be asked for.
#pragma once

#include <compare>
#include <string_view>

#include "cts/catalog/kernel_spec.hpp"

namespace cts {

// Builtins need no header, so they compile quickly and with a clang that has no ROCm.
enum class Headers { none, runtime, half_types };

// A kernel of kernels/TOPIC/kernel.hpp, and what compiling it takes.
struct KernelId {
  std::string_view topic;
  KernelKey key;
  Headers headers = Headers::none;
  bool any_memory = false;  // with the flags that allow fine-grained and remote memory

  auto operator<=>(const KernelId&) const = default;
};

}  // namespace cts
