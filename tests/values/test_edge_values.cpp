#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <utility>

#include "cts/abi/value_kernels.hpp"
#include "cts/catalog/numbers.hpp"
#include "cts/text.hpp"
#include "serial_machine.hpp"
#include "topics/values/oracle/oracle.hpp"
#include "topics/values/planning/semantics.hpp"
#include "unit_tests.hpp"

namespace cts::values::testing {
namespace {

using enum Api;
using Arithmetic = std::function<Bits(Bits old, Bits operand)>;

constexpr Format f16 = info(Type::f16).format;
constexpr Format bf16 = info(Type::bf16).format;
constexpr Format f32 = info(Type::f32).format;

Plan edge_plan(Api api, Type type, Shape shape = Shape::per_lane) {
  KernelSpec kernel = plain_kernel(api, type);
  kernel.shape = shape;
  return make_plan({.kernel = kernel, .edge_values = true}, make_device(), 1);
}

Outcome verdict_on(const Plan& plan, const Arithmetic& arithmetic, bool may_flush = false) {
  const Observation seen = execute(plan, 1, [&](Slot slot, Bits& cell) {
    return Result{std::exchange(cell, arithmetic(cell, plan.steps[slot].operand)), 0};
  });
  return judge_edge_values(plan, seen, may_flush);
}

Bits sum(Bits left, Bits right) { return info(Operation::add).reference(f32, left, right, 0); }

bool fails(const Outcome& outcome) { return outcome.status == Outcome::Status::fail; }

bool passes_with(const Outcome& outcome, const std::string& note) {
  UNSCOPED_INFO(outcome.message);
  return outcome.status == Outcome::Status::pass && outcome.message == note;
}

TEST_CASE("16-bit floats convert exactly, and round to nearest even") {
  for (const Format format : {f16, bf16}) {
    bool round_trips = true;
    for (Bits bits = 0; bits <= format.mask(); ++bits) {
      round_trips &= is_nan(format, bits) || from_double(format, to_double(format, bits)) == bits;
    }
    CHECK(round_trips);
    CHECK(is_nan(format, from_double(format, NAN)));
  }
  CHECK(to_double(f16, 0x3555) == 0.333251953125);
  CHECK(to_double(f16, 0x8001) == -std::ldexp(1, -24));
  CHECK(to_double(bf16, 0xc049) == -3.140625);
  CHECK(from_double(f16, 2049) == 0x6800);
  CHECK(from_double(f16, 2051) == 0x6802);
  CHECK(from_double(f16, 65519) == 0x7bff);
  CHECK(from_double(f16, 65520) == 0x7c00);
  CHECK(from_double(f16, std::ldexp(1, -25)) == 0);
  CHECK(from_double(bf16, 257) == 0x4380);
  CHECK(describe(f32, 0xbfc00000) == "-1.5 (0xbfc00000)");
  CHECK(describe(info(Type::i8).format, 0xfe) == "-2 (0xfe)");
}

TEST_CASE("The host reference passes on every function's edge values") {
  for (const KernelSpec& plain : plain_kernels()) {
    // The reference's float minimum and maximum are for ordinary numbers only.
    const Operation operation = info(plain.api).operation;
    const bool orders = operation == Operation::min || operation == Operation::max;
    if (orders && info(plain.type).format.is_float()) continue;
    for (const Case& test_case : cases_of(concat("Unit_", info(plain.api).name, "_Positive_Edge"),
                                          concat(" - ", info(plain.type).name))) {
      if (test_case.kernel.space == Space::shared) continue;
      const Plan plan = make_plan(test_case, make_device(32), 1);
      INFO(parameters_of(test_case).name() << " - " << info(plain.type).name);
      REQUIRE(passes_with(judge_edge_values(plan, execute(plan, 1, correct(plan)), false), ""));
    }
  }
}

TEST_CASE("A flushed denormal is a note where it is allowed, and a failure elsewhere") {
  const auto flush = [](Bits bits) { return is_denormal(f32, bits) ? bits & f32.top_bit() : bits; };
  const auto flushing_sum = [&](Bits old, Bits operand) {
    return flush(sum(flush(old), flush(operand)));
  };
  const Plan plan = edge_plan(api_atomicAdd, Type::f32);
  CHECK(passes_with(verdict_on(plan, flushing_sum, true), "denormals were flushed to zero"));
  CHECK(fails(verdict_on(plan, flushing_sum, false)));
}

TEST_CASE("Wrong rounding, zeros and NaNs in a sum fail") {
  const Plan plan = edge_plan(api_atomicAdd, Type::f32);
  CHECK(fails(verdict_on(plan, [](Bits old, Bits operand) {
    const Bits nearest = sum(old, operand);
    const double exact = to_double(f32, old) + to_double(f32, operand);
    return std::abs(to_double(f32, nearest)) > std::abs(exact) ? nearest - 1 : nearest;
  })));
  CHECK(fails(verdict_on(plan, [](Bits old, Bits operand) { return sum(sum(old, operand), 0); })));
  CHECK(fails(verdict_on(plan, [](Bits old, Bits operand) {
    return is_nan(f32, operand) ? old : sum(old, operand);
  })));
  CHECK(passes_with(verdict_on(plan,
                               [](Bits old, Bits operand) {
                                 const Bits result = sum(old, operand);
                                 return is_nan(f32, result) ? 0x7fffffff : result;
                               }),
                    ""));
}

TEST_CASE("A minimum may treat zeros and a stored NaN either way, but must skip a NaN operand") {
  const Plan plan = edge_plan(api_atomicMin, Type::f32, Shape::uniform_address);
  const auto less = [](Bits left, Bits right) {
    return to_double(f32, left) < to_double(f32, right);
  };
  CHECK(passes_with(
      verdict_on(plan, [&](Bits old, Bits operand) { return less(operand, old) ? operand : old; }),
      "-0 and +0 counted as equal; a NaN in memory stayed there"));
  CHECK(fails(verdict_on(
      plan, [&](Bits old, Bits operand) { return less(old, operand) ? old : operand; })));
}

// As the atomic optimizer does it: one addition for the wave, and a prefix sum for each lane.
Observation sum_by_waves(const Plan& plan, bool first_lane_adds_zero_times_its_operand) {
  Observation seen = execute(plan, 1, correct(plan));
  for (const Cell& cell : plan.cells) {
    Bits total = f32.top_bit();
    for (const Slot slot : plan.members_of(cell)) {
      const Bits operand = plan.steps[slot].operand;
      const bool first = slot == plan.members_of(cell).front();
      seen.results[slot].value = first ? cell.initial : sum(cell.initial, total);
      if (first && first_lane_adds_zero_times_its_operand) {
        seen.results[slot].value = sum(cell.initial, from_double(f32, 0 * to_double(f32, operand)));
      }
      total = sum(total, operand);
    }
    write_cell(seen.image, cell, Type::f32, sum(cell.initial, total));
  }
  return seen;
}

TEST_CASE("A wave's sum may be regrouped, but its first lane returns what was in memory") {
  const Plan plan = edge_plan(api_atomicAdd, Type::f32, Shape::uniform_operand);
  CHECK(passes_with(judge_edge_values(plan, sum_by_waves(plan, false), false),
                    "a wave's operands were added up first, which changed a sum"));
  const Outcome outcome = judge_edge_values(plan, sum_by_waves(plan, true), false);
  CHECK(fails(outcome));
  CHECK(outcome.kind == FailureKind::wrong_return);
}

TEST_CASE("A subtraction may add a wave's negated operands, even where they cancel") {
  Plan plan = edge_plan(api_atomicSub, Type::f32, Shape::uniform_address);
  Cell& cell = *std::ranges::find(plan.cells, 3U, &Cell::member_count);
  const Bits largest = f32.infinity() - 1;
  const Bits operands[] = {largest | f32.top_bit(), largest, f32.smallest_normal()};
  for (unsigned i = 0; i < 3; ++i) plan.steps[plan.members_of(cell)[i]].operand = operands[i];
  write_cell(plan.image, cell, Type::f32, cell.initial = f32.top_bit());
  Observation seen = execute(plan, 1, correct(plan));
  const Bits returned[] = {f32.top_bit(), largest, 0};
  for (unsigned i = 0; i < 3; ++i) seen.results[plan.members_of(cell)[i]].value = returned[i];
  write_cell(seen.image, cell, Type::f32, 0);
  CHECK_FALSE(fails(judge_edge_values(plan, seen, false)));
}

TEST_CASE("A compare-exchange of floats compares bits") {
  const Plan plan = edge_plan(api_atomicCAS, Type::f32);
  const Observation seen = execute(plan, 1, [&](Slot slot, Bits& cell) {
    const Step& step = plan.steps[slot];
    const bool equal = to_double(f32, cell) == to_double(f32, step.expected);
    return Result{std::exchange(cell, equal ? step.operand : cell), 0};
  });
  CHECK(fails(judge_edge_values(plan, seen, true)));
}

}  // namespace
}  // namespace cts::values::testing
