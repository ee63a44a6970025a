// Registers a Catch2 test whose name comes from a table of the catalog.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_test_invoker.hpp>
#include <functional>
#include <string>
#include <string_view>

#include "cts/runner/run_case.hpp"
#include "cts/runner/scenario.hpp"
#include "cts/text.hpp"

namespace cts {

class TableTest : public Catch::ITestInvoker {
 public:
  explicit TableTest(std::function<void()> run_its_cases) : run_(std::move(run_its_cases)) {}

  void invoke() const override {
    run_();
    finish_test();
  }

 private:
  std::function<void()> run_;
};

// Catch2 refuses a tag that starts with an underscore. The runner takes the "fn:" off again.
inline std::string tag_for(std::string_view function) { return concat("[fn:", function, ']'); }

// The test's source is the place of this call.
inline void register_test(const std::string& name, const std::string& tags,
                          std::function<void()> run_its_cases, const char* file = __builtin_FILE(),
                          std::size_t line = __builtin_LINE()) {
  const Catch::AutoReg test(Catch::Detail::make_unique<TableTest>(std::move(run_its_cases)),
                            {file, line}, {}, {name, tags});
}

}  // namespace cts
