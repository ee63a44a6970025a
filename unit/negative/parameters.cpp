#include "topics/negative/negative.hpp"
#include "unit/table_test.hpp"

namespace cts::negative {
namespace {

const Scenario scenario{
    "hipRTC reports each invalid call in rtc_negative/ at the call's line, with the expected kind "
    "of diagnostic, and reports nothing for the valid calls. The control compiles only the valid "
    "calls, all the way to machine code.",
    "https://clang.llvm.org/docs/LanguageExtensions.html#c11-atomic-builtins"};

struct Row {
  std::string_view tag;
  std::string_view name;
};

// The functions of any other family have a test each.
constexpr Row families[] = {{"fence", "Fences"},         {"builtin", "AtomicBuiltins"},
                            {"gnu", "GnuAtomics"},       {"c11", "C11Atomics"},
                            {"opencl", "OpenCLAtomics"}, {"sync", "SyncAtomics"},
                            {"amdgcn", "AmdgcnAtomics"}};

// Functions that are compiled together share a name, as a test's types do, and so a ctest process.
[[maybe_unused]] const bool registered = [] {
  for (const NegativeApi& api : negative_apis()) {
    const std::string tags = concat("[atomics][negative][", api.family, ']', tag_for(api.name),
                                    api.is_fence ? "[fence]" : "");
    register_test("Unit_Atomics_Negative_Control_RTC - " + api.name, tags,
                  std::bind_front(list_control, std::cref(api)));
    const auto* const row =
        std::ranges::find(families, api.is_fence ? "fence" : api.family, &Row::tag);
    if (row == std::end(families) || row->tag == "builtin") {
      register_test("Unit_" + api.name + "_Negative_Parameters_RTC", tags,
                    std::bind_front(list_alone, std::cref(api)));
    }
    if (row == std::end(families)) continue;
    register_test(concat("Unit_", row->name, "_Negative_Parameters_RTC - ", api.name), tags,
                  std::bind_front(list_in_family, std::cref(api)));
  }
  return true;
}();

}  // namespace
}  // namespace cts::negative
