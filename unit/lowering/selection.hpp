#pragma once

#include "topics/lowering/lowering.hpp"
#include "unit/table_test.hpp"

namespace cts::lowering {

// So that a batch holds no kernel of a test that the filters leave out.
inline std::vector<const Function*> selected_functions(const Setup& setup,
                                                       std::string (*test_name)(const Function&)) {
  std::vector<const Function*> selected;
  for (const Function& function : functions()) {
    if (setup.selected_tests.contains(test_name(function))) selected.push_back(&function);
  }
  return selected;
}

}  // namespace cts::lowering
