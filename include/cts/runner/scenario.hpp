// What the tests of one file of unit/ are for. --describe prints it.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace cts {

// Define one at the top of the file.
struct Scenario {
  Scenario(std::string_view its_purpose, std::string_view its_specification,
           std::string (*its_epilogue)() = nullptr, const char* file = __builtin_FILE())
      : purpose(its_purpose), specification(its_specification), epilogue(its_epilogue) {
    by_file()[file] = this;
  }

  static std::map<std::string_view, const Scenario*>& by_file() {
    static std::map<std::string_view, const Scenario*> scenarios;
    return scenarios;
  }

  std::string_view purpose;
  std::string_view specification;
  std::string (*epilogue)();  // gives text to print at the end of a run
};

}  // namespace cts
