#include "selection.hpp"

namespace cts::lowering {
namespace {

const Scenario scenario{
    "Records whether each function and type compiles to a native instruction or a "
    "compare-exchange loop, or is absent. It checks no rule. scripts/compiles-to runs these tests "
    "and prints the table. The lowering checks record the same facts.",
    "https://rocm.docs.amd.com/en/latest/reference/gpu-atomics-operation.html"};

std::string test_name(const Function& function) { return concat("Compiles_To - ", function.name); }

// Any further tag would select them along with the tests that gate.
[[maybe_unused]] const bool registered = [] {
  for (const Function& function : functions()) {
    if (!is_in_table(function)) continue;
    register_test(test_name(function), "[.][compiles-to]", [&function](const Setup& setup) {
      return list_cases(setup, function, selected_functions(setup, test_name), Purpose::table);
    });
  }
  return true;
}();

}  // namespace
}  // namespace cts::lowering
