#include "tags.hpp"

#include <algorithm>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>
#include <map>

namespace cts {
namespace {

constexpr std::string_view builtin_names[] = {"hip_atomic_", "scoped_atomic_", "threadfence",
                                              "builtin_amdgcn_"};

}  // namespace

void restore_builtin_tags() {
  // A Tag only refers to its text. This runs in every process, for some 50,000 tags.
  static std::map<std::string, std::string, std::less<>> spellings;
  for (Catch::TestCaseInfo* test : Catch::getRegistryHub().getTestCaseRegistry().getAllInfos()) {
    for (Catch::Tag& tag : test->tags) {
      const std::string_view name(tag.original.data(), tag.original.size());
      const auto starts_name = [&](std::string_view start) { return name.starts_with(start); };
      if (std::ranges::none_of(builtin_names, starts_name)) continue;
      auto known = spellings.find(name);
      if (known == spellings.end()) known = spellings.emplace(name, "__" + std::string(name)).first;
      tag.original = known->second;
    }
  }
}

bool has_tag(const Catch::TestCaseInfo& test, const std::string& tag) {
  return std::ranges::count(test.tags, Catch::Tag(tag)) > 0;
}

}  // namespace cts
