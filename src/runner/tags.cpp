#include "tags.hpp"

#include <algorithm>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>

namespace cts {

void strip_function_tags() {
  const Catch::StringRef prefix = "fn:";
  for (Catch::TestCaseInfo* test : Catch::getRegistryHub().getTestCaseRegistry().getAllInfos()) {
    for (Catch::Tag& tag : test->tags) {
      if (tag.original.substr(0, prefix.size()) != prefix) continue;
      tag.original = tag.original.substr(prefix.size(), tag.original.size());
    }
  }
}

bool has_tag(const Catch::TestCaseInfo& test, const std::string& tag) {
  return std::ranges::count(test.tags, Catch::Tag(tag)) > 0;
}

}  // namespace cts
