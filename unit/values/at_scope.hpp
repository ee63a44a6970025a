// The axes of the scenarios that go through scopes and address patterns.
#pragma once

#include "functions.hpp"

namespace cts::values {

// An axis that is left open goes through its values. Beyond the quick level, shared and generic
// addresses join the global ones, and each scope's plainest kernel also fills the device.
inline Cases at_scope(const Subject& subject, std::optional<Scope> only_scope,
                      std::optional<Pattern> only_pattern) {
  Kernels kernels = kernels_of(Product::scopes, subject);
  if (subject.level != Level::quick) {
    for (const KernelSpec& kernel : kernels_of(Product::shapes, subject)) {
      const bool is_plain = !has_uniform_operand(kernel.shape) && !kernel.discards;
      if (is_plain && kernel.space != Space::global) kernels.push_back(kernel);
    }
  }
  CaseList list(subject.level);
  for (const KernelSpec& kernel : kernels) {
    if (only_scope && kernel.scope != *only_scope) continue;
    Case test_case = plain_case(kernel, Pattern::same);
    list.add_patterns(test_case, only_pattern);

    KernelSpec plainest = plain_kernel(subject.api, subject.type);
    plainest.scope = kernel.scope;
    if (subject.level == Level::standard && kernel == plainest &&
        only_pattern.value_or(Pattern::same) == Pattern::same) {
      test_case.grid = Grid::fills_device;
      list.add(test_case);
    }
  }
  return list.take();
}

}  // namespace cts::values
