// Reads the atomics in LLVM IR, as text, and compares them with what the source asked for.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cts/audit/ir_atomic.hpp"
#include "cts/catalog/barriers.hpp"
#include "cts/catalog/kernel_spec.hpp"

namespace cts::lowering {

using audit::IrAtomic;

struct IrFunction {
  std::vector<IrAtomic> atomics;
  std::set<std::string> callees;
};

class IrModule {
 public:
  explicit IrModule(std::string_view text);

  // By mangled name, for each function that the module defines.
  [[nodiscard]] const std::map<std::string, IrFunction>& functions() const { return functions_; }

  // The atomics of a function and of all that it calls, so that unoptimized IR serves too. Its
  // callees are then those that the module does not define. Throws std::out_of_range.
  [[nodiscard]] IrFunction with_callees(const std::string& name) const;

 private:
  std::map<std::string, IrFunction> functions_;
};

struct Violation {
  std::string_view rule;  // known issues name these; docs/lowering.md lists them
  std::string detail;
  std::optional<Scope> scope = {};  // that the code has, if it is too narrow
};

using Violations = std::vector<Violation>;

// How the atomics that one call became fall short of it. Stronger than asked is no violation.
Violations check_call(const KernelSpec& call, const std::vector<IrAtomic>& atomics);
Violations check_barrier(const BarrierInfo& barrier, const std::vector<IrAtomic>& atomics);
Violations check_fence(Order order, Scope scope, const std::vector<IrAtomic>& atomics);

}  // namespace cts::lowering
