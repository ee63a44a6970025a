// What a correct kernel makes of one step.
#pragma once

#include "cts/abi/values.hpp"
#include "cts/catalog/kernel_spec.hpp"

namespace cts::values {

// What a step leaves in a cell of the kernel's type that held `old`.
Bits value_after(const KernelSpec& kernel, const Step& step, Bits old);

constexpr bool records_result(const KernelSpec& kernel, const Step& step) {
  return (step.flags & (Step::active | Step::stores)) == Step::active && !kernel.discards;
}

// What a correct kernel leaves in the step's result slot.
Result result_of(const KernelSpec& kernel, const Step& step, Bits old);

}  // namespace cts::values
