// Runs on a device, for test_faults_beside_bugs.py. Prints a line for each case of a float minimum
// or maximum: its name, its explanation, and a hash of the results that no scheduling can change.
#include <catch2/catch_test_macros.hpp>
#include <iostream>

#include "tests/gpu/on_device.hpp"
#include "topics/values/launch.hpp"
#include "topics/values/oracle/checks.hpp"
#include "topics/values/oracle/explanations.hpp"
#include "topics/values/oracle/oracle.hpp"
#include "unit_tests.hpp"

namespace cts::values::testing {
namespace {

std::size_t hash_of(const Plan& plan, const Observation& seen) {
  std::string text(seen.image.begin(), seen.image.end());
  for (const Cell& cell : plan.cells) {
    const CellView view{plan, seen, cell};
    if (!is_private(view)) continue;
    for (const Slot slot : view.members) text += std::to_string(seen.results[slot].value) + ' ';
  }
  return std::hash<std::string>()(text);
}

void print_line(const std::string& test, const Case& each) {
  const auto oracle = [&](const Plan& plan, const Observation& seen) {
    return each.edge_values ? judge_edge_values(plan, seen, true) : judge(plan, seen);
  };
  const Plan plan = make_plan(each, test_gpu().device(), 1);
  const Observation seen = launch(test_gpu(), plan, each.memory, each.parties);
  std::cout << "case\t" << test << ": " << parameters_of(each).name() << '\t'
            << judge_and_explain(plan, seen, oracle).explanation << '\t' << hash_of(plan, seen)
            << '\n'
            << std::flush;
}

TEST_CASE("Print the cases") {
  for (const auto& [start, end] :
       {std::pair{"Unit___hip_atomic_fetch_min", " - float"}, {"Unit_atomicMax_", " - double"}}) {
    for (const Test& test : tests_at(Level::quick, start, end)) {
      for (const Case& each : test.cases) {
        // A host thread's timing would change the results, and clusters have no kernel here.
        if (!has_host(each.parties) && each.kernel.scope != Scope::cluster)
          print_line(test.name, each);
      }
    }
  }
}

}  // namespace
}  // namespace cts::values::testing
