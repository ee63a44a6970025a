// The tests of unit/values, linked to a run_test() that only takes note of their cases.
#pragma once

#include <string>
#include <vector>

#include "topics/values/case_list.hpp"

namespace cts::values::testing {

struct Test {
  std::string name;
  std::string tags;
  Cases cases;
};

// Those whose names start and end so.
std::vector<Test> tests_at(Level level, std::string_view start = "Unit_",
                           std::string_view end = "");

// All their cases at the standard level. There must be some.
Cases cases_of(std::string_view start, std::string_view end);

}  // namespace cts::values::testing
