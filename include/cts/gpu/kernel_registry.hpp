// The kernels that are built into the executable.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "cts/catalog/kernel_spec.hpp"

namespace cts {

struct KernelEntry {
  enum class State { built, absent, crashed_compiler };

  KernelKey key;
  State state;
  const void* function;  // null unless it was built
  const char* crash;     // what the compiler said, if it crashed
};

// Kernel files call this during static initialization. Each topic has keys of its own.
void register_kernels(std::string_view topic, std::span<const KernelEntry> entries);

// Throws std::logic_error if no file registered that key.
const KernelEntry& registered_kernel(std::string_view topic, KernelKey key);

// The symbol of a __device__ array, for the cases whose cells live in one.
const void* device_variable_symbol();
inline constexpr std::size_t device_variable_bytes = std::size_t{1} << 20;

}  // namespace cts
