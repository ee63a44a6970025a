// What the tests of one file of unit/ are for. --describe prints it.
#pragma once

#include <map>
#include <string_view>

namespace cts {

// Define one at the top of the file.
struct Scenario {
  Scenario(std::string_view its_purpose, std::string_view its_specification,
           const char* file = __builtin_FILE())
      : purpose(its_purpose), specification(its_specification) {
    by_file()[file] = this;
  }

  static std::map<std::string_view, const Scenario*>& by_file() {
    static std::map<std::string_view, const Scenario*> scenarios;
    return scenarios;
  }

  std::string_view purpose;
  std::string_view specification;
};

}  // namespace cts
