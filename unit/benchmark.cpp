// The benchmarks. Catch2 runs a hidden test if any filter matches it, so they have no other tag.
#include "cts/benchmark.hpp"

#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>

#include "cts/benchmark_abi.hpp"
#include "cts/text.hpp"
#include "table_test.hpp"

namespace cts::benchmark {
namespace {

void add(std::string_view subject, Type type, std::function<void()> run_its_cases) {
  register_test(concat("Benchmark_", subject, " - ", info(type).name), "[.][benchmark]",
                std::move(run_its_cases));
}

[[maybe_unused]] const bool registered = [] {
  for (const Api api : timed_apis) {
    for (std::size_t number = 0; number < type_table.size(); ++number) {
      const auto type = static_cast<Type>(number);
      if (is_timed(api, type)) add(info(api).name, type, [=] { time_function(api, type); });
    }
  }
  for (const collective::Subject subject : collective::all_subjects()) {
    add(concat("Collective_", info_of(subject.workload).name), subject.type,
        [=] { time_workload(subject); });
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
