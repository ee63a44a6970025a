// Where the host finds the kernels that the files in kernels/ define.
#pragma once

#include <cstddef>
#include <span>

#include "cts/kernel_abi.hpp"
#include "cts/kernel_spec.hpp"
#include "cts/release.hpp"

namespace cts {

struct KernelEntry {
  enum class State { built, absent, crashed_compiler };

  KernelKey key;
  State state;
  void (*function)(const Step*, Result*, unsigned char* cells, Geometry);
};

// Kernel files call this during static initialization, once for each API and type.
void register_kernels(std::span<const KernelEntry> entries);

// Throws std::logic_error for a spec that is in no product.
const KernelEntry& find_kernel(const KernelSpec& spec);

// The compiler and headers that built the kernels.
Release kernel_release();

// The symbol of a __device__ array, for the cases whose cells live in one.
const void* device_variable_symbol();
inline constexpr std::size_t device_variable_bytes = std::size_t{1} << 20;

}  // namespace cts
