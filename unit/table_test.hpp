// Registers a Catch2 test whose name comes from a table of the catalog.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_test_invoker.hpp>
#include <string>
#include <string_view>

#include "cts/runner/case.hpp"
#include "cts/runner/scenario.hpp"
#include "cts/text.hpp"

namespace cts {

class TableTest : public Catch::ITestInvoker {
 public:
  explicit TableTest(CaseLister lister) : lister_(std::move(lister)) {}

  void invoke() const override { list_cases(lister_); }

 private:
  CaseLister lister_;
};

// Catch2 refuses a tag that starts with an underscore. The runner takes the "fn:" off again.
inline std::string tag_for(std::string_view function) { return concat("[fn:", function, ']'); }

// The test's source is the place of this call.
inline void register_test(const std::string& name, const std::string& tags, CaseLister lister,
                          const char* file = __builtin_FILE(),
                          std::size_t line = __builtin_LINE()) {
  const Catch::AutoReg test(Catch::Detail::make_unique<TableTest>(std::move(lister)), {file, line},
                            {}, {name, tags});
}

}  // namespace cts
