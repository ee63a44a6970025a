// For each API, tests of the calls that hipRTC must diagnose and of those that it must compile.
#include "cts/negative.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_test_invoker.hpp>

#include "cts/run_case.hpp"

namespace cts {
namespace {

using RunCases = void (*)(const NegativeApi& api);

class NegativeTest : public Catch::ITestInvoker {
 public:
  NegativeTest(const NegativeApi& api, RunCases run_cases) : api_(api), run_cases_(run_cases) {}

  void invoke() const override {
    run_cases_(api_);
    finish_test();
  }

 private:
  const NegativeApi& api_;
  RunCases run_cases_;
};

void add_test(const std::string& name, const NegativeApi& api, RunCases run_cases) {
  // restore_builtin_tags() puts the underscores back.
  const std::string api_tag = api.name.substr(api.name.find_first_not_of('_'));
  const std::string tags = "[atomics][negative][" + api.family + "][" + api_tag + "]";
  const Catch::AutoReg test(Catch::Detail::make_unique<NegativeTest>(api, run_cases),
                            CATCH_INTERNAL_LINEINFO, {}, {name, tags});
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
