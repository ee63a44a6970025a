// What each operation means, and which operands put it to the test.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "cts/kernel_abi.hpp"
#include "cts/kernel_spec.hpp"
#include "cts/random.hpp"

namespace cts {

// What a recipe has to fill in for one cell.
struct Draw {
  Format format;
  Random& random;
  std::span<Step> active;        // roughly in the order in which they will run
  std::span<Step> inactive;      // these get operands that would do visible harm
  std::size_t operations;        // more than active.size() where a wave's lanes share one operand
  unsigned variant;              // counts the plan's cells, so that each can try something else
  bool old_values_seen;          // if not, the oracle has to know the possible endings beforehand
  std::optional<Bits> constant;  // the kernel ignores the steps' operands and uses this
};

struct OperationInfo {
  std::string_view name;
  // The value that the operation leaves in a cell. For floats, right only for ordinary numbers.
  Bits (*reference)(Format format, Bits old, Bits operand, Bits expected);
  // Fills in the operands, and returns the cell's initial value.
  Bits (*recipe)(const Draw& draw);
  bool commutes;
};

const OperationInfo& info(Operation operation);

// What a step leaves in a cell of the kernel's type that held `old`.
Bits value_after(const KernelSpec& kernel, const Step& step, Bits old);

bool records_result(const KernelSpec& kernel, const Step& step);

// What a correct kernel leaves in the step's result slot.
Result result_of(const KernelSpec& kernel, const Step& step, Bits old);

}  // namespace cts
