// One test for each API, of the calls that hipRTC must diagnose.
#include "cts/negative.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_test_invoker.hpp>

#include "cts/run_case.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

class NegativeTest : public Catch::ITestInvoker {
 public:
  explicit NegativeTest(const NegativeApi& api) : api_(api) {}

  void invoke() const override {
    run_negative_cases(api_);
    finish_test();
  }

 private:
  const NegativeApi& api_;
};

// APIs that are compiled together share a name, as a test's types do, and so a ctest process.
std::string test_name(const NegativeApi& api) {
  const std::string name = concat("Unit_", api.program, "_Negative_Parameters_RTC");
  return api.program == api.name ? name : concat(name, " - ", api.name);
}

[[maybe_unused]] const bool registered = [] {
  for (const NegativeApi& api : negative_apis()) {
    const std::string api_tag = api.name.substr(api.name.find_first_not_of('_'));
    const std::string tags = concat("[atomics][negative][", api.family, "][", api_tag, "]");
    const Catch::AutoReg test(Catch::Detail::make_unique<NegativeTest>(api),
                              CATCH_INTERNAL_LINEINFO, {}, {test_name(api), tags});
  }
  return true;
}();

}  // namespace
}  // namespace cts
