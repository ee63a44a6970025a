#include "topics/negative/negative.hpp"
#include "unit/table_test.hpp"

namespace cts::negative {
namespace {

const Scenario scenario{
    "hipRTC reports each invalid call in rtc_negative/ at the call's line, with the expected kind "
    "of diagnostic, and reports nothing for the valid calls. The control compiles only the valid "
    "calls, all the way to machine code.",
    "https://clang.llvm.org/docs/LanguageExtensions.html#c11-atomic-builtins"};

// Functions that are compiled together share a name, as a test's types do, and so a ctest process.
[[maybe_unused]] const bool registered = [] {
  for (const NegativeApi& api : negative_apis()) {
    const std::string tags = concat("[atomics][negative][", api.family, ']', tag_for(api.name),
                                    api.is_fence ? "[fence]" : "");
    register_test("Unit_Atomics_Negative_Control_RTC - " + api.name, tags,
                  std::bind_front(list_control, std::cref(api)));
    if (!api.is_fence && api.family != "gnu" && api.family != "amdgcn") {
      register_test("Unit_" + api.name + "_Negative_Parameters_RTC", tags,
                    std::bind_front(list_alone, std::cref(api)));
      if (api.family != "builtin") continue;
    }
    const char* const family = api.is_fence              ? "Fences"
                               : api.family == "builtin" ? "AtomicBuiltins"
                               : api.family == "gnu"     ? "GnuAtomics"
                                                         : "AmdgcnAtomics";
    register_test(concat("Unit_", family, "_Negative_Parameters_RTC - ", api.name), tags,
                  std::bind_front(list_in_family, std::cref(api)));
  }
  return true;
}();

}  // namespace
}  // namespace cts::negative
