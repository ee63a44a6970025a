// Each wrong semantics must get its own name, and lose it when anything else goes wrong too.
#include <catch2/catch_test_macros.hpp>
#include <set>

#include "cts/catalog/numbers.hpp"
#include "serial_machine.hpp"
#include "topics/values/oracle/explanations.hpp"
#include "topics/values/oracle/oracle.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::values::testing {
namespace {

using enum Api;

Plan plan_of(Api api, Type type, Pattern pattern = Pattern::adjacent) {
  return make_plan({.kernel = plain_kernel(api, type), .pattern = pattern}, make_device(), 1);
}

std::string explanation_of(const Plan& plan, const Observation& seen) {
  const Outcome outcome = judge_and_explain(plan, seen, judge);
  REQUIRE(outcome.status == Outcome::Status::fail);
  return outcome.explanation;
}

// With a second fault: a result or a final value that is off by a bit, or a changed guard.
void check_is_only(const std::string& explanation, const Plan& plan, const Observation& seen) {
  CHECK(explanation_of(plan, seen) == explanation);
  for (const std::size_t offset : {std::size_t{0}, std::size_t{plan.cells.front().offset}}) {
    Observation worse = seen;
    worse.image[offset] ^= 1;
    CHECK(explanation_of(plan, worse).empty());
  }
  if (explanation == "does-nothing") return;  // what such an instruction returns is undefined
  Observation worse = seen;
  worse.results[plan.members.front()].value ^= 1;
  CHECK(explanation_of(plan, worse).empty());
}

Observation as_if(const Plan& plan, Api api, Type type) {
  Plan other = plan;
  other.kernel.api = api;
  other.kernel.type = type;
  return execute(other, 1, correct(other));
}

TEST_CASE("A comparison of the wrong kind is named") {
  const Plan floats = plan_of(api_atomicMin, Type::f32);
  check_is_only("compares-as-unsigned", floats, as_if(floats, api_atomicMin, Type::u32));
  const Plan integers = plan_of(api_atomicMax, Type::u64);
  check_is_only("compares-as-signed", integers, as_if(integers, api_atomicMax, Type::i64));
}

TEST_CASE("Flushing denormals is named, unless a sum is wrong too") {
  const Plan plan = make_plan(
      {.kernel = plain_kernel(api_atomicAdd, Type::f32), .edge_values = true}, make_device(), 1);
  const Format format = info(Type::f32).format;
  const auto flush = [&](Bits bits) {
    return is_denormal(format, bits) ? bits & format.top_bit() : bits;
  };
  const auto explained = [&](Operation operation) {
    const Observation seen = execute(plan, 1, [&](Slot slot, Bits& cell) {
      const Bits operand = flush(plan.steps[slot].operand);
      const Bits next = flush(info(operation).reference(format, flush(cell), operand, 0));
      return Result{std::exchange(cell, next), 0};
    });
    const auto strictly = [](const Plan& planned, const Observation& observed) {
      return judge_edge_values(planned, observed, false);
    };
    return judge_and_explain(plan, seen, strictly).explanation;
  };
  CHECK(explained(Operation::add) == "flushes-denormals");
  CHECK(explained(Operation::sub).empty());
}

TEST_CASE("Returning the new value is named") {
  const Plan minimum = plan_of(api_atomicMin, Type::f64);
  check_is_only("returns-new-value", minimum,
                as_if(minimum, api___scoped_atomic_min_fetch, Type::f64));
  const Plan sum = plan_of(api_atomicAdd, Type::i32);
  check_is_only("returns-new-value", sum, as_if(sum, api___scoped_atomic_add_fetch, Type::i32));
}

TEST_CASE("Doing nothing is named") {
  const Plan plan = plan_of(api_safeAtomicAdd, Type::f32);
  check_is_only("does-nothing", plan,
                execute(plan, 1, [](Slot, Bits& cell) { return Result{cell, 0}; }));
}

TEST_CASE("Adding zero to the other half of the word is caught and named") {
  for (const Type type : {Type::f16, Type::bf16}) {
    const Plan plan = plan_of(api_unsafeAtomicAdd, type, Pattern::same);
    Observation seen = execute(plan, 1, correct(plan));
    for (const Cell& cell : plan.cells) {
      const Cell neighbour{.offset = cell.offset ^ 2};
      const Bits value = read_cell(seen.image, neighbour, type);
      if (value == info(type).format.top_bit()) write_cell(seen.image, neighbour, type, 0);
    }
    check_is_only("adds-zero-to-neighbour", plan, seen);
  }
}

// A float minimum that the first GPU shares with the host or a peer.
struct SharedMinimum {
  Parties parties;
  Plan plan =
      make_plan({.kernel = plain_kernel(api_atomicMin_system, Type::f32), .parties = parties},
                make_device(), 1);

  [[nodiscard]] std::string explanation_with(const Behaviour& first, const Behaviour& other) const {
    const Observation seen = execute(plan, 1, [&](Slot slot, Bits& cell) {
      return (plan.layout.position_of(slot).participant == 0 ? first : other)(slot, cell);
    });
    return std::string(judge_and_explain(plan, seen, judge, parties).explanation);
  }
};

TEST_CASE("The host is right, whatever is wrong with the GPU beside it") {
  const SharedMinimum race{Parties::host_and_gpu};
  const Behaviour right = correct(race.plan);
  Plan as_unsigned = race.plan;
  as_unsigned.kernel.type = Type::u32;
  Plan as_new = race.plan;
  as_new.kernel.api = api___scoped_atomic_min_fetch;
  const Behaviour nothing = [](Slot, Bits& cell) { return Result{cell, 0}; };
  CHECK(race.explanation_with(correct(as_unsigned), right) == "compares-as-unsigned");
  CHECK(race.explanation_with(correct(as_new), right) == "returns-new-value");
  CHECK(race.explanation_with(nothing, right) == "does-nothing");
  CHECK(race.explanation_with(correct(as_unsigned), nothing).empty());
}

TEST_CASE("An integer instruction for a float can be wrong at home, and lost on a peer's link") {
  const SharedMinimum race{Parties::peers};
  Plan as_unsigned = race.plan;
  as_unsigned.kernel.type = Type::u32;
  const Behaviour wrong = correct(as_unsigned);
  const Behaviour nothing = [](Slot, Bits&) { return Result{0, 0}; };
  CHECK(race.explanation_with(wrong, nothing) == "unsigned-without-peer");
  CHECK(race.explanation_with(wrong, wrong) == "compares-as-unsigned");
  CHECK(race.explanation_with(correct(race.plan), nothing).empty());
  CHECK(race.explanation_with(nothing, wrong).empty());
}

TEST_CASE("A lost update has no explanation") {
  const Plan plan = plan_of(api_atomicMin, Type::f32);
  const Behaviour right = correct(plan);
  const Observation seen = execute(plan, 1, [&](Slot slot, Bits& cell) {
    Bits lost = cell;
    return right(slot, slot % 5 == 0 ? lost : cell);
  });
  CHECK(explanation_of(plan, seen).empty());
}

TEST_CASE("Every narrow type has special values beside its cells") {
  for (const KernelSpec& kernel : plain_kernels()) {
    if (info(kernel.type).bytes() >= 4) continue;
    const Plan plan = plan_of(kernel.api, kernel.type, Pattern::scattered);
    std::set<Bits> neighbours;
    for (const Cell& cell : plan.cells) {
      neighbours.insert(read_cell(plan.image, {.offset = (cell.offset & ~1U) ^ 2}, Type::u16));
    }
    for (const Bits special : {0x8000, 0x7c01, 0x7f81, 0x0001, 0xffff, 0x0000}) {
      INFO(info(kernel.api).name << " - " << info(kernel.type).name << ": " << special);
      REQUIRE(neighbours.contains(special));
    }
  }
}

}  // namespace
}  // namespace cts::values::testing
