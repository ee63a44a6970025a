// For each API, tests of the calls that hipRTC must diagnose and of those that it must compile.
#include "cts/negative.hpp"

#include "table_test.hpp"

namespace cts {
namespace {

using RunCases = void (*)(const NegativeApi& api);

void add_test(const std::string& name, const NegativeApi& api, RunCases run_cases) {
  const std::string tags = "[atomics][negative][" + api.family + "]" + tag_for(api.name);
  register_test(name, tags, [&api, run_cases] { run_cases(api); });
}

// APIs that are compiled together share a name, as a test's types do, and so a ctest process.
[[maybe_unused]] const bool registered = [] {
  for (const NegativeApi& api : negative_apis()) {
    add_test("Unit_" + api.name + "_Negative_Parameters_RTC", api, run_negative_cases);
    add_test("Unit_Atomics_Negative_Control_RTC - " + api.name, api, run_negative_control);
    if (api.family == "builtin") {
      add_test("Unit_AtomicBuiltins_Negative_Parameters_RTC - " + api.name, api,
               run_negative_cases_in_family);
    }
  }
  return true;
}();

}  // namespace
}  // namespace cts
