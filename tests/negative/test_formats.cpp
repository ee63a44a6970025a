// Reading sources and compilers' logs, and whether the real sources cover every function.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <set>

#include "cts/catalog/functions.hpp"
#include "source.hpp"
#include "topics/negative/negative.hpp"

namespace cts::negative {
namespace {

TEST_CASE("Every function has calls that must be refused, among valid ones") {
  std::set<std::string> functions;
  for (const ApiInfo& api : api_table) functions.emplace(api.name);
  for (const FenceInfo& fence : fence_table) functions.emplace(fence.name);
  for (const FenceInfo& fence : gnu_fence_table) functions.emplace(fence.name);
  for (const BarrierInfo& barrier : barrier_table) {
    if (barrier.is_builtin()) functions.emplace(barrier.name);
  }
  std::vector<Source> sources;
  for (const EmbeddedFile& file : negative_sources()) sources.push_back(parse_source(file));

  std::set<std::string> covered;
  std::set<std::string> used = {"prelude.hip"};
  for (const NegativeApi& api : negative_apis()) {
    std::set<bool> validities;
    for (const std::string& stem : api.sources) {
      const Source& source = source_named(sources, stem);
      used.insert(source.name);
      for (const MarkedLine& line : source.marked) validities.insert(line.kind == nullptr);
    }
    if (validities.size() == 2) covered.insert(api.name);
  }
  for (const std::string& function : functions) {
    CAPTURE(function);
    CHECK(covered.contains(function));
  }
  CHECK(negative_apis().size() == functions.size());
  for (const Source& source : sources) {
    CAPTURE(source.name);
    CHECK(used.contains(source.name));
  }
}

TEST_CASE("A mistyped expectation is refused with its line") {
  for (const std::string comment :
       {"vaild", "error", "eror: scope", "error: scoop", "note: scope", "valid, for now"}) {
    const std::string text = "// A comment.\ncall;  // " + comment;
    CHECK_THROWS_WITH(parse_source({"a.hip", text}),
                      Catch::Matchers::StartsWith("a.hip:2: '" + comment + "'"));
  }
}

TEST_CASE("A byte-order mark and carriage returns are no part of a source") {
  const Source source = parse_source({"a.hip",
                                      "\xef\xbb\xbf"
                                      "call;  // warning: order\r\n}\r\n"});
  CHECK(source.lines == std::vector<std::string>{"call;  // warning: order", "}"});
  REQUIRE(source.marked.size() == 1);
  CHECK(source.marked[0].code == "call;");
  CHECK(source.marked[0].severity == Severity::warning);
}

TEST_CASE("A log gives its warnings and errors, but no notes or deprecations") {
  const std::string log =
      "In file included from <built-in>:1:\n"
      "api/a.hip:3:7: error: bad: warning: worse\n"
      "api/a.hip:3:7: note: see: error: above\n"
      "api/a.hip:4: warning: deprecated order [-Watomic-memory-ordering]\n"
      "api/a.hip:5:1: warning: builtin is deprecated [-Whip-deprecated-builtins]\n"
      "api/a.hip:6:1: fatal error: no file\n"
      "ld.lld: error: undefined symbol\n"
      "error: no place\n"
      "2 warnings and 2 errors generated when compiling for gfx90a.\n";
  CHECK(quote(parse_diagnostics(log)) ==
        "\napi/a.hip:3: error: bad: warning: worse"
        "\napi/a.hip:4: warning: deprecated order [-Watomic-memory-ordering]"
        "\napi/a.hip:6: error: no file"
        "\nerror: undefined symbol"
        "\nerror: no place");
}

TEST_CASE("Kinds whose wordings overlap are told apart") {
  const auto fits = [](std::string_view kind, const std::string& text) {
    return diagnostic_kind_named(kind)->fits({.file = {}, .text = text});
  };
  const std::string order = "memory order argument is invalid [-Watomic-memory-ordering]";
  CHECK(fits("order", "success " + order));
  CHECK_FALSE(fits("order", "failure " + order));
  CHECK_FALSE(fits("failure-order", "success " + order));
  CHECK(fits("not-a-pointer", "address must be a pointer ('int' invalid)"));
  CHECK_FALSE(fits("not-a-pointer", "address must be a pointer to integer ('float *' invalid)"));
}

}  // namespace
}  // namespace cts::negative
