#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>

#include "cts/abi/benchmark.hpp"
#include "topics/benchmark/benchmark.hpp"
#include "unit/table_test.hpp"

namespace cts::benchmark {
namespace {

const Scenario scenario{
    "Times each operation by scope, address space and pattern, and each collective workload. "
    "Every launch is checked too, so that a wrong atomic cannot look fast.",
    "docs/benchmarks.md"};

// Catch2 runs a hidden test if any filter matches it, so these have no other tag.
constexpr const char* tags = "[.][benchmark]";

[[maybe_unused]] const bool registered = [] {
  for (const Api api : timed_apis) {
    for (std::size_t number = 0; number < type_table.size(); ++number) {
      const auto type = static_cast<Type>(number);
      if (!is_timed(api, type)) continue;
      register_test(concat("Benchmark_", info(api).name, " - ", info(type).name), tags,
                    [=] { time_function(api, type); });
    }
  }
  for (const collective::Subject subject : collective::all_subjects()) {
    register_test(concat("Benchmark_Collective_", info_of(subject.workload).name, " - ",
                         info(subject.type).name),
                  tags, [=] { time_workload(subject); });
  }
  return true;
}();

class TablePrinter : public Catch::EventListenerBase {
 public:
  using EventListenerBase::EventListenerBase;

  static std::string getDescription() { return "Prints the benchmarks' table"; }

  void testRunEnded(const Catch::TestRunStats& /*stats*/) override {
    if (const std::string table = table_so_far(); !table.empty()) print_to_console(table);
  }
};

CATCH_REGISTER_LISTENER(TablePrinter)

}  // namespace
}  // namespace cts::benchmark
