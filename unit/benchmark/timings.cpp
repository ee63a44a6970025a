#include "cts/abi/benchmark.hpp"
#include "topics/benchmark/benchmark.hpp"
#include "unit/table_test.hpp"

namespace cts::benchmark {
namespace {

const Scenario scenario{
    "Times each operation by scope, address space and pattern, and each collective workload. "
    "Every launch is checked too, so that a wrong atomic cannot look fast.",
    "docs/benchmarks.md", table_so_far};

// Catch2 runs a hidden test if any filter matches it, so these have no other tag.
constexpr const char* tags = "[.][benchmark]";

[[maybe_unused]] const bool registered = [] {
  for (const Api api : timed_apis) {
    for (std::size_t number = 0; number < type_table.size(); ++number) {
      const auto type = static_cast<Type>(number);
      if (!is_timed(api, type)) continue;
      register_test(concat("Benchmark_", info(api).name, " - ", info(type).name), tags,
                    std::bind_front(time_function, api, type));
    }
  }
  for (const collective::Subject subject : collective::all_subjects()) {
    register_test(concat("Benchmark_Collective_", info_of(subject.workload).name, " - ",
                         info(subject.type).name),
                  tags, std::bind_front(time_workload, subject));
  }
  return true;
}();

}  // namespace
}  // namespace cts::benchmark
