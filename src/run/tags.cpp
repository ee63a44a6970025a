#include "tags.hpp"

#include <algorithm>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>
#include <set>

namespace cts {

void restore_builtin_tags() {
  static std::set<std::string> spellings;  // a Tag only refers to its text
  for (Catch::TestCaseInfo* test : Catch::getRegistryHub().getTestCaseRegistry().getAllInfos()) {
    for (Catch::Tag& tag : test->tags) {
      const std::string name(tag.original);
      if (name.starts_with("hip_atomic_") || name.starts_with("scoped_atomic_")) {
        tag.original = *spellings.insert("__" + name).first;
      }
    }
  }
}

bool has_tag(const Catch::TestCaseInfo& test, const std::string& tag) {
  return std::ranges::count(test.tags, Catch::Tag(tag)) > 0;
}

}  // namespace cts
