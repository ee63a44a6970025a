#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "cts/abi/value_kernels.hpp"
#include "cts/catalog/numbers.hpp"
#include "serial_machine.hpp"
#include "topics/values/oracle/oracle.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values::testing {
namespace {

using enum Api;
using enum FailureKind;

Plan plan_for(const Case& test_case, std::uint64_t seed = 1) {
  return make_plan(test_case, make_device(), seed);
}

Plan plan_for(Api api, Type type, Mask mask = Mask::all) {
  return plan_for({.kernel = plain_kernel(api, type), .mask = mask});
}

bool accepts(const Plan& plan, const Observation& seen) {
  return judge(plan, seen).status == Outcome::Status::pass;
}

bool rejects_as(FailureKind kind, const Plan& plan, const Observation& seen) {
  const Outcome outcome = judge(plan, seen);
  UNSCOPED_INFO(outcome.message);
  return outcome.status == Outcome::Status::fail && outcome.kind == kind;
}

std::string title(const KernelSpec& kernel) {
  return parameters_of(Case{kernel}).name() + " - " + std::string(info(kernel.type).name);
}

std::vector<KernelSpec> read_modify_writes() {
  std::vector<KernelSpec> kernels = plain_kernels();
  std::erase_if(kernels,
                [](const KernelSpec& kernel) { return info(kernel.api).is_load_or_store(); });
  return kernels;
}

TEST_CASE("Every shape of every function is accepted in any serial order") {
  std::uint64_t seed = 0;
  for (const KernelSpec& plain : plain_kernels()) {
    for_each_kernel(Product::shapes, plain.api, plain.type, [&](const KernelSpec& kernel) {
      ++seed;
      const Case test_case{kernel, all_patterns[seed % 3], all_masks[seed / 3 % 8],
                           all_blocks[seed % 5 % 3]};
      const Plan plan = make_plan(test_case, make_device(32), seed);
      const Outcome outcome = judge(plan, execute(plan, seed, correct(plan)));
      INFO(parameters_of(test_case).name()
           << " - " << info(kernel.type).name << ": " << outcome.message);
      REQUIRE(outcome.status == Outcome::Status::pass);
      REQUIRE(outcome.operations == plan.members.size());
    });
  }
}

TEST_CASE("One lost update is rejected") {
  for (const KernelSpec& kernel : read_modify_writes()) {
    // These can leave a cell as if the update had come later and changed nothing, or been undone.
    const ApiInfo& api = info(kernel.api);
    if (kernel.discards || (api.returns == Returns::new_value && !info(api.operation).commutes)) {
      continue;
    }
    const Plan plan = plan_for({kernel});
    bool lost = false;
    const Observation seen = execute(plan, 1, [&](Slot slot, Bits& cell) {
      const Bits before = cell;
      const Result result = correct(plan)(slot, cell);
      if (!lost && cell != before) {
        cell = before;
        lost = true;
      }
      return result;
    });
    INFO(title(kernel));
    const bool overtaken = api.returns == Returns::new_value &&
                           (api.operation == Operation::min || api.operation == Operation::max);
    if (!overtaken) CHECK_FALSE(accepts(plan, seen));
  }
}

TEST_CASE("A wave that loses all of its updates but one is rejected, with or without results") {
  for (const KernelSpec& plain : read_modify_writes()) {
    for (const bool discards : {plain.discards, true}) {
      KernelSpec kernel = plain;
      kernel.discards = discards;
      // Any operand of an exchange, or of the first compare-exchanges, is a valid ending.
      if (discards && !info(info(kernel.api).operation).computes()) continue;
      const Plan plan = plan_for({.kernel = kernel, .mask = Mask::random});
      const Observation seen = execute(plan, 1, [&](Slot slot, Bits& cell) {
        Bits stale = cell;
        return correct(plan)(slot, slot % plan.layout.wave_size < 16 ? cell : stale);
      });
      INFO(title(kernel));
      CHECK_FALSE(accepts(plan, seen));
    }
  }
}

TEST_CASE("Returning the new value for the old, or the old for the new, is rejected") {
  for (const KernelSpec& kernel : read_modify_writes()) {
    if (kernel.discards) continue;
    const Plan plan = plan_for({kernel});
    const Observation seen = execute(plan, 1, [&](Slot slot, Bits& cell) {
      const Bits old = cell;
      Result result = correct(plan)(slot, cell);
      result.value = info(kernel.api).returns == Returns::new_value ? old : cell;
      return result;
    });
    INFO(title(kernel));
    CHECK(rejects_as(wrong_return, plan, seen));
  }
}

TEST_CASE("A duplicated return is rejected, and the message names the cell, lane and values") {
  const Plan plan = plan_for(api_atomicAdd, Type::f32);
  Observation seen = execute(plan, 1, correct(plan));
  const auto members = plan.members_of(plan.cells[2]);
  const Bits dropped = seen.results[members[1]].value;
  const Bits duplicate = seen.results[members[0]].value;
  seen.results[members[1]].value = duplicate;
  REQUIRE(rejects_as(wrong_return, plan, seen));
  const std::string message = judge(plan, seen).message;
  const Format format = info(Type::f32).format;
  CAPTURE(message, dropped);
  CHECK(message.starts_with("cell 2 "));
  CHECK(message.find("block 0, wave 0, lane 18, round 0") != std::string::npos);
  CHECK(message.find("returned " + describe(format, duplicate)) != std::string::npos);
}

TEST_CASE("A cycle that the cell never reached is rejected") {
  const Plan plan = plan_for(api_atomicExch, Type::u64);
  const auto members = plan.members_of(plan.cells[0]);
  const Observation seen = execute(plan, 1, [&](Slot slot, Bits& cell) {
    // Two lanes swap operands with each other, and not with memory.
    if (slot == members[0]) return Result{plan.steps[members[1]].operand, 0};
    if (slot == members[1]) return Result{plan.steps[members[0]].operand, 0};
    return correct(plan)(slot, cell);
  });
  CHECK(rejects_as(wrong_return, plan, seen));
  CHECK(judge(plan, seen).message.find("no order") != std::string::npos);
}

TEST_CASE("Inactive lanes that run are rejected, even if they record nothing") {
  for (const KernelSpec& plain : plain_kernels()) {
    for (const Mask mask : {Mask::none, Mask::random}) {
      KernelSpec kernel = plain;
      kernel.discards = !info(kernel.api).is_load_or_store();
      const Plan plan = plan_for({.kernel = kernel, .mask = mask});
      Observation seen = execute(plan, 1, correct(plan));
      Plan all = plan_for({.kernel = kernel});
      all.steps = plan.steps;
      all.cells.resize(plan.cells.size());
      for (std::size_t cell = 0; cell < plan.cells.size(); ++cell) {
        all.cells[cell].initial = plan.cells[cell].initial;
      }
      const Observation everyone = execute(all, 1, correct(all));
      for (const Cell& cell : plan.cells) {
        write_cell(seen.image, cell, kernel.type, read_cell(everyone.image, cell, kernel.type));
      }
      INFO(title(kernel));
      CHECK(rejects_as(mask == Mask::none ? stray_write : wrong_final, plan, seen));
    }
  }
}

TEST_CASE("Writes outside the cells, and threads that never ran, are rejected") {
  const Plan plan = plan_for(api___hip_atomic_fetch_or, Type::u8, Mask::not_lane_0);
  Observation seen = execute(plan, 1, correct(plan));
  REQUIRE(accepts(plan, seen));
  SECTION("an inactive lane's result") {
    seen.results[0] = {0, 0};
    CHECK(rejects_as(stray_write, plan, seen));
  }
  SECTION("the byte after the last cell") {
    seen.image[plan.cells.back().offset + 1] ^= 1;
    CHECK(rejects_as(stray_write, plan, seen));
  }
  SECTION("an active lane without a result") {
    seen.results[1] = untouched_result;
    CHECK(rejects_as(wrong_return, plan, seen));
  }
  SECTION("the last thread's signature") {
    seen.results.back() = untouched_result;
    CHECK(rejects_as(nothing_ran, plan, seen));
  }
  SECTION("no launch at all, even where no lane is active") {
    const Plan idle = plan_for(api_atomicAdd, Type::i32, Mask::none);
    CHECK(rejects_as(nothing_ran, idle,
                     {std::vector(idle.steps.size(), untouched_result), idle.image}));
  }
}

TEST_CASE("On its own operands, each operation is told from every other") {
  for (const KernelSpec& plain : read_modify_writes()) {
    const Operation own = info(plain.api).operation;
    const TypeInfo& type = info(plain.type);
    for (const bool discards : {plain.discards, true}) {
      KernelSpec kernel = plain;
      kernel.discards = discards;
      const Plan plan = plan_for({.kernel = kernel, .mask = Mask::random});
      for (int index = 0; index <= static_cast<int>(Operation::dec); ++index) {
        const auto other = static_cast<Operation>(index);
        if (other == own || (own == Operation::exchange && other == Operation::store)) continue;
        const Observation seen = execute(plan, 1, [&](Slot slot, Bits& cell) {
          const Step& step = plan.steps[slot];
          Result result = result_of(kernel, step, cell);
          const Format whole = type.elements == 1 ? type.format : info(Type::u32).format;
          cell = info(other).reference(whole, cell, step.operand, step.expected);
          if (!discards && info(kernel.api).returns == Returns::new_value) result.value = cell;
          return result;
        });
        INFO(title(kernel) << " done as " << info(other).name);
        CHECK_FALSE(accepts(plan, seen));
      }
    }
  }
}

TEST_CASE("A minimum or maximum with the wrong kind of comparison is rejected") {
  using enum Format::Kind;
  for (const KernelSpec& plain : read_modify_writes()) {
    const Operation operation = info(plain.api).operation;
    if (operation != Operation::min && operation != Operation::max) continue;
    KernelSpec kernel = plain;
    kernel.discards = true;
    const Plan plan = plan_for({.kernel = kernel, .pattern = Pattern::same});
    const Format format = info(kernel.type).format;
    const auto rejects = [&](Format as, Bits compared) {
      return !accepts(plan, execute(plan, 1, [&](Slot slot, Bits& cell) {
                        const Bits operand = plan.steps[slot].operand;
                        const Bits winner =
                            info(operation).reference(as, cell & compared, operand & compared, 0);
                        if (winner != (cell & compared)) cell = operand;
                        return untouched_result;
                      }));
    };
    INFO(title(kernel));
    for (const Format::Kind kind : {signed_integer, unsigned_integer}) {
      CHECK(rejects({kind, format.width}, format.mask()) == (kind != format.kind));
    }
    if (format.width == 64) CHECK(rejects(format, 0xffffffff00000000));
  }
}

TEST_CASE("A compare-exchange's flag has to agree with what it saw") {
  const auto failing_every = [](Api api, unsigned period) {
    const Plan plan = plan_for(api, Type::i32);
    unsigned hits = 0;
    return accepts(plan, execute(plan, 1, [&](Slot slot, Bits& cell) {
                     if (cell == plan.steps[slot].expected && ++hits % period == 0)
                       return Result{cell, 0};
                     return correct(plan)(slot, cell);
                   }));
  };
  CHECK(failing_every(api___hip_atomic_compare_exchange_weak, 2));
  CHECK_FALSE(failing_every(api___hip_atomic_compare_exchange_weak, 1));
  CHECK_FALSE(failing_every(api___hip_atomic_compare_exchange_strong, 50));

  const Plan plan = plan_for(api___hip_atomic_compare_exchange_weak, Type::i32);
  CHECK(rejects_as(wrong_return, plan, execute(plan, 1, [&](Slot slot, Bits& cell) {
                     return Result{correct(plan)(slot, cell).value, 1};
                   })));
}

TEST_CASE("Loads and stores that tear, go stale or vanish are rejected") {
  const Plan plan = plan_for(api___hip_atomic_load, Type::u64);
  const auto is_store = [&](Slot slot) { return (plan.steps[slot].flags & Step::stores) != 0; };
  SECTION("a torn load") {
    Bits previous = 0;
    CHECK(rejects_as(wrong_return, plan, execute(plan, 1, [&](Slot slot, Bits& cell) {
                       if (is_store(slot)) previous = cell;
                       Result result = correct(plan)(slot, cell);
                       if (!is_store(slot)) result.value = (cell >> 32 << 32) | (previous & ~0U);
                       return result;
                     })));
  }
  SECTION("loads that always give the initial value") {
    Observation seen = execute(plan, 1, correct(plan));
    for (const Cell& cell : plan.cells) {
      for (const Slot slot : plan.members_of(cell)) {
        if (!is_store(slot)) seen.results[slot].value = cell.initial;
      }
    }
    CHECK(rejects_as(wrong_return, plan, seen));
  }
  SECTION("stores that do nothing") {
    CHECK(rejects_as(wrong_final, plan, execute(plan, 1, [&](Slot slot, Bits cell) {
                       return correct(plan)(slot, cell);
                     })));
  }
}

}  // namespace
}  // namespace cts::values::testing
