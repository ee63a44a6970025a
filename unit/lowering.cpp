// For each function and fence, a test of the IR and the machine code that it is compiled to.
#include "cts/lowering.hpp"

#include <catch2/catch_test_case_info.hpp>
#include <catch2/interfaces/catch_interfaces_config.hpp>
#include <catch2/internal/catch_context.hpp>
#include <catch2/internal/catch_test_case_registry_impl.hpp>
#include <set>

#include "cts/text.hpp"
#include "table_test.hpp"

namespace cts::lowering {
namespace {

struct FamilyWords {
  std::string_view in_name;
  std::string_view tag;
};

// In the order of Family. A family shares a name, and so a ctest process, as it does its batches.
constexpr FamilyWords families[] = {
    {"AtomicBuiltins", "builtin"}, {"ScopedAtomics", "scoped"}, {"AtomicWrappers", "wrapper"}};

const FamilyWords& family_of(const Function& function) {
  return families[static_cast<int>(function.family)];
}

std::string test_name(const Function& function) {
  return concat("Unit_", family_of(function).in_name, "_Lowering - ", function.name);
}

// So that a batch holds no kernel of a test that the filters leave out.
std::vector<const Function*> selected_functions() {
  const Catch::IConfig& config = *Catch::getCurrentContext().getConfig();
  std::set<std::string> names;
  for (const auto& test :
       Catch::filterTests(Catch::getAllTestCasesSorted(config), config.testSpec(), config)) {
    names.insert(test.getTestCaseInfo().name);
  }
  std::vector<const Function*> selected;
  for (const Function& function : functions()) {
    if (names.contains(test_name(function))) selected.push_back(&function);
  }
  return selected;
}

[[maybe_unused]] const bool registered = [] {
  for (const Function& function : functions()) {
    const std::string tags =
        concat("[atomics][lowering][", family_of(function).tag, ']', tag_for(function.name),
               function.fence != nullptr ? "[fence]" : "");
    register_test(test_name(function), tags, [&function] {
      static const std::vector<const Function*> selected = selected_functions();
      run_cases(function, selected);
    });
  }
  return true;
}();

}  // namespace
}  // namespace cts::lowering
