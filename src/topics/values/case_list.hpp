// What the scenarios in unit/values list their cases with.
#pragma once

#include <optional>
#include <vector>

#include "case.hpp"
#include "cts/abi/value_kernels.hpp"
#include "cts/runner/options.hpp"

namespace cts::values {

// What one test is of.
struct Subject {
  Api api;
  Type type;
  Level level = Level::standard;
};

using Cases = std::vector<Case>;
using Kernels = std::vector<KernelSpec>;

Kernels kernels_of(Product product, const Subject& subject);

// The kernel for fine-grained memory with the widest scope that the function has.
KernelSpec widest_kernel(const Subject& subject);

inline bool is_uniform(const KernelSpec& kernel) { return kernel.shape != Shape::per_lane; }

// With all lanes active, unless the kernel's shape or scope calls for another mask.
Case plain_case(const KernelSpec& kernel, Pattern pattern);

template <class Values>
auto cycle(const Values& values, std::size_t index) {
  return values[index % std::size(values)];
}

// Collects cases, without repeats.
class CaseList {
 public:
  explicit CaseList(Level level) : level_(level) {}

  // At the full level, also the same on a grid that fills the device.
  void add(Case test_case);
  void add_as_it_is(const Case& test_case);

  // With the `only` pattern, or else with each; at the quick level, with the one whose turn it is.
  void add_patterns(Case test_case, std::optional<Pattern> only);

  // The whole product of mask, block and pattern, filling the device, with the kernels taking
  // turns.
  void add_product(const Kernels& kernels, Memory memory);

  Cases take() { return std::move(cases_); }

 private:
  Level level_;
  Cases cases_;
};

}  // namespace cts::values
