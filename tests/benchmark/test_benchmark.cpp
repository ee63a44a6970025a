// The benchmarks' plans, checks, sampling and table, with no device.
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <optional>

#include "cts/catalog/numbers.hpp"
#include "topics/benchmark/measure.hpp"
#include "topics/benchmark/plan.hpp"
#include "topics/benchmark/table.hpp"
#include "topics/values/planning/semantics.hpp"

namespace cts::benchmark {
namespace {

template <class Visit>
void for_each_plan(Pattern pattern, Visit visit) {
  for (const Api api : timed_apis) {
    for (std::size_t number = 0; number < type_table.size(); ++number) {
      const auto type = static_cast<Type>(number);
      if (!is_timed(api, type)) continue;
      INFO(info(api).name << " - " << info(type).name);
      visit(make_plan(plain_kernel(api, type), pattern, 2, 32, 1));
    }
  }
}

Bits operand_in(unsigned round, const Task& task, Format format) {
  return (task.operand + round * task.stride) & format.mask();
}

// Runs the threads in turn, by the value tests' references. It can lose the nth change to memory.
struct Machine {
  std::optional<unsigned> lost_change = {};
  unsigned changes = 0;

  std::vector<Report> run(const Plan& plan, unsigned rounds) {
    const Operation operation = info(plan.kernel.api).operation;
    const Format format = info(plan.kernel.type).format;
    std::vector<Report> reports(plan.tasks.size());
    for (std::size_t first = 0; first < plan.tasks.size(); first += plan.rivals) {
      Bits cell = plan.tasks[first].initial;
      std::vector<Bits> guesses(plan.rivals, cell);
      for (unsigned turn = 0; turn < rounds * plan.rivals; ++turn) {
        const std::size_t thread = first + turn % plan.rivals;
        Bits& left = guesses[turn % plan.rivals];
        left = info(operation).reference(
            format, cell, operand_in(turn / plan.rivals, plan.tasks[thread], format), left);
        if (operation != Operation::store) reports[thread].balance += fingerprint(left);
        if (info(operation).kind != OperationInfo::access)
          reports[thread].balance -= fingerprint(cell);
        if (left != cell && changes++ != lost_change) cell = left;
      }
      for (unsigned rival = 0; rival < plan.rivals; ++rival) reports[first + rival].final = cell;
    }
    return reports;
  }
};

TEST_CASE("Correct reports pass, and one lost update or wrong final value does not") {
  for (const Pattern pattern : {Pattern::same, Pattern::adjacent}) {
    for_each_plan(pattern, [](const Plan& plan) {
      std::vector<Report> reports = Machine().run(plan, 3);
      const Outcome outcome = judge(plan, 3, reports);
      CHECK(outcome.status == Outcome::Status::pass);
      CHECK(outcome.operations == 3 * plan.tasks.size());

      for (Report& report : std::span(reports).last(plan.rivals)) report.final ^= 1U << 12;
      CHECK(judge(plan, 3, reports).status == Outcome::Status::fail);
      reports.back() = {untouched_word, untouched_word};
      CHECK(judge(plan, 3, reports).kind == FailureKind::nothing_ran);
      if (info(plan.kernel.api).is_load_or_store()) return;
      CHECK(judge(plan, 3, Machine{1}.run(plan, 3)).status == Outcome::Status::fail);
    });
  }
}

TEST_CASE("A sum, minimum or exchange that ran too few rounds fails") {
  for (const Api api : {Api::api___hip_atomic_fetch_add, Api::api___hip_atomic_fetch_min,
                        Api::api___hip_atomic_exchange}) {
    for (const Type type : {Type::u64, Type::f32}) {
      const Plan plan = make_plan(plain_kernel(api, type), Pattern::same, 2, 32, 1);
      CHECK(judge(plan, 8, Machine().run(plan, 7)).kind == FailureKind::wrong_final);
    }
  }
}

TEST_CASE("A compare-exchange that never succeeds fails") {
  const Plan plan =
      make_plan(plain_kernel(Api::api___hip_atomic_compare_exchange_strong, Type::i32),
                Pattern::same, 2, 32, 1);
  std::vector<Report> reports;
  reports.reserve(plan.tasks.size());
  for (const Task& task : plan.tasks) reports.push_back({0, task.initial});
  CHECK(judge(plan, 3, reports).kind == FailureKind::wrong_final);
}

TEST_CASE("Memory keeps changing to the last round, and floats stay ordinary") {
  for_each_plan(Pattern::adjacent, [](Plan plan) {
    const Operation operation = info(plan.kernel.api).operation;
    const Format format = info(plan.kernel.type).format;
    if (operation == Operation::load || operation == Operation::bit_and ||
        operation == Operation::bit_or) {
      return;
    }
    plan.tasks.resize(2);
    Machine machine;
    const std::vector<Report> reports = machine.run(plan, most_rounds);
    CHECK(machine.changes > 0.95 * 2 * most_rounds);
    CHECK(judge(plan, most_rounds, reports).status == Outcome::Status::pass);
    for (const Report& report : reports) {
      const Bits size = magnitude(format, report.final);
      CHECK((!format.is_float() || (size >= format.smallest_normal() && size < format.infinity())));
    }
  });
}

TEST_CASE("Threads share a cell only within their scope, and cells lie as the pattern says") {
  for_each_setting(Api::api___hip_atomic_fetch_add, Type::u64, [](const KernelSpec& kernel) {
    const auto plan_for = [&](Pattern pattern) { return make_plan(kernel, pattern, 3, 64, 1); };
    const Plan same = plan_for(Pattern::same);
    CHECK(same.rivals == (kernel.scope == Scope::wavefront ? 64 : block_size));
    CHECK(same.tasks[same.rivals - 1].offset == 0);
    CHECK((same.tasks[same.rivals].offset == 0) == (kernel.space == Space::shared));
    CHECK(plan_for(Pattern::adjacent).tasks[5].offset == 5 * 8);
    const Plan scattered = plan_for(Pattern::scattered);
    CHECK(scattered.tasks.back().offset + 128 == scattered.bytes);
    CHECK(scattered.bytes == (kernel.space == Space::shared ? 1UL : 3UL) * block_size * 128);
  });
}

TEST_CASE("The first launch is not timed, and short ones get more rounds") {
  unsigned launches = 0;
  const Trial trial = [&](unsigned rounds) -> Sample {
    ++launches;
    return {passed(std::uint64_t{100} * rounds),
            launches == 1 ? 1 : 1e-5 * rounds + 1e-6 * launches};
  };
  const Timing timing = measure(trial, {2, 8192}).timing.value_or(Timing());
  CHECK(launches == 13);  // the warm-up, 2, 8 and 32 rounds, and nine times 128
  CHECK(timing.operations == 12800);
  CHECK(timing.samples == 9);
  CHECK(std::lround(1e6 * timing.low) == 1280 + 7);
  CHECK(std::lround(1e6 * timing.median) == 1280 + 9);
  CHECK(std::lround(1e6 * timing.high) == 1280 + 11);
  CHECK(measure(trial, {2, 20}).timing.value_or(Timing()).operations == 2000);
}

TEST_CASE("A wrong result in any launch gives a failure and no timing") {
  for (unsigned wrong = 0; wrong < 10; ++wrong) {
    unsigned launches = 0;
    const Trial trial = [&](unsigned /*rounds*/) -> Sample {
      return {launches++ == wrong ? failed(FailureKind::wrong_final, "") : passed(1), 1};
    };
    const Outcome outcome = measure(trial, {2, 8192});
    CHECK(outcome.status == Outcome::Status::fail);
    CHECK_FALSE(outcome.timing);
  }
}

TEST_CASE("The table sorts by operations a second, and draws the cliff") {
  const Group group{{"a loop", {2e-3, 1.9e-3, 2.1e-3, 9, 1'000'000}},
                    {"native", {4e-3, 4e-3, 4e-3, 9, 128'000'000}}};
  const std::string text = text_of({{"Heading", group}});
  const std::size_t native = text.find("4.000    0.0%     32.000     1.0x\n");
  const std::size_t loop = text.find("2.000   10.0%      0.500    64.0x ######\n");
  INFO(text);
  CHECK(native < loop);
  CHECK(loop != std::string::npos);
  CHECK(text_of({}).empty());
}

}  // namespace
}  // namespace cts::benchmark
