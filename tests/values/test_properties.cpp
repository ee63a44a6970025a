// The linear-time checks, against a search through every order of a few operations.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <numeric>

#include "cts/abi/value_kernels.hpp"
#include "serial_machine.hpp"
#include "topics/values/oracle/oracle.hpp"
#include "topics/values/oracle/trail.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values::testing {
namespace {

template <class Fits>
bool some_order(std::size_t count, Fits fits) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  do {
    if (fits(order)) return true;
  } while (std::ranges::next_permutation(order).found);
  return false;
}

TEST_CASE("A trail is found exactly where some order of the edges is one") {
  Random random(2026);
  TrailChecker checker;
  unsigned trails = 0;
  constexpr unsigned trials = 20000;
  for (unsigned trial = 0; trial < trials; ++trial) {
    const auto node = [&] { return random.below(4) << 61; };
    const Bits initial = node();
    Bits final = initial;
    std::vector<Edge> edges(random.below(7));
    for (Edge& edge : edges) {
      edge.from = random.one_in(4) ? node() : final;
      final = edge.to = random.one_in(4) ? edge.from : node();
    }
    if (random.one_in(8)) final = node();
    const bool exists = some_order(edges.size(), [&](const auto& order) {
      Bits held = initial;
      for (const std::size_t index : order) {
        if (edges[index].from != held) return false;
        held = edges[index].to;
      }
      return held == final;
    });
    CAPTURE(trial);
    REQUIRE(exists == !checker.check(edges, initial, final));
    trails += exists ? 1 : 0;
  }
  CHECK(trails > trials / 4);
  CHECK(trails < trials * 3 / 4);
}

// One cell, and a thread for each operation. Values of three bits make coincidences common.
Plan small_plan(const KernelSpec& kernel, Random& random) {
  const auto threads = static_cast<unsigned>(2 + random.below(4));
  Plan plan{.kernel = kernel, .layout = {.block_size = threads, .wave_size = 32}};
  plan.steps.resize(plan.layout.slots_each());
  plan.cells = {{.initial = random.below(8), .member_count = threads}};
  plan.image.resize(sizeof(Bits));
  write_cell(plan.image, plan.cells[0], kernel.type, plan.cells[0].initial);
  const ApiInfo& api = info(kernel.api);
  const bool one_operand =
      api.operation == Operation::bit_nand && api.returns == Returns::new_value;
  for (Slot slot = 0; slot < threads; ++slot) {
    const Bits operand = one_operand && slot > 0 ? plan.steps[0].operand : random.below(8);
    plan.steps[slot] = {.flags = Step::active, .operand = operand, .expected = random.below(8)};
    plan.members.push_back(slot);
  }
  return plan;
}

bool explained_by_some_order(const Plan& plan, const Observation& seen) {
  return some_order(plan.members.size(), [&](const auto& order) {
    Bits held = plan.cells[0].initial;
    for (const std::size_t slot : order) {
      if (plan.kernel.weak && seen.results[slot] == Result{held, 0}) continue;
      if (seen.results[slot] != result_of(plan.kernel, plan.steps[slot], held)) return false;
      held = value_after(plan.kernel, plan.steps[slot], held);
    }
    return held == read_cell(seen.image, plan.cells[0], plan.kernel.type);
  });
}

TEST_CASE("The oracle accepts exactly what some serial order explains") {
  Random random(12);
  for (const KernelSpec& kernel : plain_kernels()) {
    const ApiInfo& api = info(kernel.api);
    if (kernel.type != Type::i32 || api.is_load_or_store() || !api.is_builtin()) continue;
    unsigned explained = 0;
    constexpr unsigned trials = 1500;
    for (unsigned trial = 0; trial < trials; ++trial) {
      const Plan plan = small_plan(kernel, random);
      Observation seen = execute(plan, random.next(), correct(plan));
      const auto any_result = [&]() -> Result& {
        return seen.results[random.below(plan.members.size())];
      };
      switch (random.below(5)) {
        case 0: any_result().value ^= Bits{1} << random.below(3); break;
        case 1: any_result() = any_result(); break;
        case 2: std::swap(any_result(), any_result()); break;
        case 3: seen.image[0] ^= 1 << random.below(3); break;
        default: any_result().flag ^= api.returns_flag() ? 1 : 0; break;
      }
      const bool exists = explained_by_some_order(plan, seen);
      CAPTURE(api.name, trial);
      REQUIRE(exists == (judge(plan, seen).status == Outcome::Status::pass));
      explained += exists ? 1 : 0;
    }
    CHECK(explained > trials / 10);
    CHECK(explained < trials * 9 / 10);
  }
}

}  // namespace
}  // namespace cts::values::testing
