#include "unit_tests.hpp"

#include <catch2/catch_test_case_info.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>

#include "topics/values/run_cases.hpp"

namespace cts {
namespace {

Level current_level;
values::Cases noted;

}  // namespace

void values::list_cases(const std::function<Cases(Level)>& cases_at) {
  noted = cases_at(current_level);
}

namespace values::testing {

std::vector<Test> tests_at(Level level, std::string_view start, std::string_view end) {
  current_level = level;
  std::vector<Test> tests;
  for (const auto& handle : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
    const Catch::TestCaseInfo& test = handle.getTestCaseInfo();
    if (!test.name.starts_with(start) || !test.name.ends_with(end)) continue;
    noted.clear();
    handle.invoke();
    tests.push_back({test.name, test.tagsAsString(), noted});
  }
  return tests;
}

Cases cases_of(std::string_view start, std::string_view end) {
  Cases cases;
  for (const Test& test : tests_at(Level::standard, start, end)) {
    cases.insert(cases.end(), test.cases.begin(), test.cases.end());
  }
  REQUIRE_FALSE(cases.empty());
  return cases;
}

}  // namespace values::testing
}  // namespace cts
