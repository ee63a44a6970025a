// A Catch2 test, as the runner sees it.
#pragma once

#include <catch2/catch_test_case_info.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "cts/runner/case.hpp"

namespace cts {

// Stands for a handle in Catch2's registry.
class Test {
 public:
  explicit Test(const Catch::TestCaseHandle& handle) : handle_(&handle) {}

  [[nodiscard]] const Catch::TestCaseInfo& info() const { return handle_->getTestCaseInfo(); }
  [[nodiscard]] const std::string& name() const { return info().name; }
  [[nodiscard]] bool has_tag(const std::string& tag) const;
  [[nodiscard]] std::vector<std::string> tags_among(std::vector<std::string> tags) const;
  // The tag that names its topic; empty if it has none.
  [[nodiscard]] std::string_view topic() const;
  // From "unit/" on.
  [[nodiscard]] std::string_view source() const;

  // Goes by the name without its type, so that a ctest entry is in one shard, whatever the filters.
  [[nodiscard]] unsigned shard_key() const;

  // Those that --case selects.
  [[nodiscard]] std::vector<Case> cases(const Setup& setup) const;

 private:
  const Catch::TestCaseHandle* handle_;
};

// Catch2 calls a test's body with no argument, so list_cases() hands its lister to this.
void receive_listers(std::function<void(const CaseLister&)> receiver);

// Catch2 refuses to register a tag that starts with an underscore, yet filters and lists one well.
// So a function's tag is registered as [fn:__hip_atomic_load], and this takes the "fn:" off.
void strip_function_tags();

}  // namespace cts
