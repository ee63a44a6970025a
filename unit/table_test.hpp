// Registers a Catch2 test whose name comes from a table.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_test_invoker.hpp>
#include <functional>
#include <string>
#include <string_view>

#include "cts/run_case.hpp"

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

// A builtin's tag goes without its leading underscores; restore_builtin_tags() puts them back.
inline std::string tag_for(std::string_view function) {
  return std::string("[").append(function.substr(function.find_first_not_of('_'))).append("]");
}

inline void register_test(const std::string& name, const std::string& tags,
                          std::function<void()> run_its_cases) {
  const Catch::AutoReg test(Catch::Detail::make_unique<TableTest>(std::move(run_its_cases)),
                            CATCH_INTERNAL_LINEINFO, {}, {name, tags});
}

}  // namespace cts
