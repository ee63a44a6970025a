#include <algorithm>
#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <map>
#include <set>

#include "cts/abi/value_kernels.hpp"
#include "cts/catalog/numbers.hpp"
#include "serial_machine.hpp"
#include "topics/values/planning/semantics.hpp"
#include "unit_tests.hpp"

namespace cts::values::testing {
namespace {

using enum Api;

// Which thread, wave, block or cluster a slot belongs to.
unsigned unit_of(const Layout& layout, Slot slot, Scope scope) {
  const unsigned thread = layout.position_of(slot).thread;
  const unsigned block = thread / layout.block_size;
  switch (scope) {
    case Scope::singlethread: return thread;
    case Scope::wavefront:
      return block * layout.waves_per_block() + thread % layout.block_size / layout.wave_size;
    case Scope::workgroup: return block;
    case Scope::cluster: return block / layout.cluster_size;
    default: return 0;
  }
}

std::size_t widest_spread(const Plan& plan, Scope scope, bool only_shared = false) {
  std::size_t widest = 0;
  for (const Cell& cell : plan.cells) {
    if (only_shared && !cell.in_shared) continue;
    std::set<unsigned> units;
    for (const Slot slot : plan.members_of(cell)) units.insert(unit_of(plan.layout, slot, scope));
    widest = std::max(widest, units.size());
  }
  return widest;
}

TEST_CASE("Threads that share a cell fill the scope under test, and stay inside it") {
  const std::map<Scope, Scope> next_narrower{{Scope::wavefront, Scope::singlethread},
                                             {Scope::workgroup, Scope::wavefront},
                                             {Scope::cluster, Scope::workgroup},
                                             {Scope::agent, Scope::workgroup},
                                             {Scope::system, Scope::workgroup}};
  Cases cases;
  for (const std::string scope :
       {"SingleThread", "Wavefront", "Workgroup", "Cluster", "Agent", "System"}) {
    std::ranges::copy(cases_of("Unit___hip_atomic_fetch_add_Positive_" + scope, " - int"),
                      std::back_inserter(cases));
  }
  for (const unsigned wave_size : {32, 64}) {
    for (const Case& test_case : cases) {
      const Plan plan = make_plan(test_case, make_device(wave_size), 1);
      const Scope scope = test_case.kernel.scope;
      INFO(parameters_of(test_case).name());
      CHECK(widest_spread(plan, scope) == 1);
      CHECK(widest_spread(plan, Scope::workgroup, true) <= 1);
      if (scope != Scope::singlethread) CHECK(widest_spread(plan, next_narrower.at(scope)) > 1);
    }
  }
}

TEST_CASE("What a kernel takes to be uniform is the same in all of a wave's active lanes") {
  for (const Case& test_case : cases_of("Unit_atomicMax_Positive_Lanes", " - long long")) {
    const Shape shape = test_case.kernel.shape;
    if (shape == Shape::per_lane) continue;
    const Plan plan = make_plan(test_case, make_device(), 1);
    std::map<std::pair<unsigned, unsigned>, Step> firsts;
    const auto agrees = [&](Slot slot) {
      const Step& step = plan.steps[slot];
      const std::pair wave{plan.layout.position_of(slot).round,
                           unit_of(plan.layout, slot, Scope::wavefront)};
      const Step& first = firsts.try_emplace(wave, step).first->second;
      return step.offset == first.offset && step.flags == first.flags &&
             (shape == Shape::uniform_address || step.operand == first.operand);
    };
    INFO(parameters_of(test_case).name());
    CHECK(std::ranges::all_of(plan.members, agrees));
  }
}

TEST_CASE("Each mask activates the lanes that it names") {
  const auto first_wave = [](Mask mask) {
    const Plan plan = make_plan({.kernel = plain_kernel(api_atomicAdd, Type::i32), .mask = mask},
                                make_device(), 1);
    Bits lanes = 0;
    for (unsigned lane = 0; lane < 64; ++lane) lanes |= Bits{plan.steps[lane].flags & 1} << lane;
    return lanes;
  };
  CHECK(first_wave(Mask::all) == ~Bits{0});
  CHECK(first_wave(Mask::none) == 0);
  CHECK(first_wave(Mask::first_lane) == 1);
  CHECK(first_wave(Mask::last_lane) == Bits{1} << 63);
  CHECK(first_wave(Mask::alternating) == 0xaaaaaaaaaaaaaaaa);
  CHECK(first_wave(Mask::half_wave) == 0xffffffff00000000);
  CHECK(first_wave(Mask::not_lane_0) == ~Bits{1});
  CHECK(std::abs(std::popcount(first_wave(Mask::random)) - 32) < 16);
}

TEST_CASE("Neighbouring lanes' cells are as far apart as the pattern says") {
  const auto distance = [](Pattern pattern) {
    const Plan plan =
        make_plan({plain_kernel(api_atomicAdd, Type::u64), pattern}, make_device(), 1);
    return plan.steps[1].offset - plan.steps[0].offset;
  };
  CHECK(distance(Pattern::same) == 0);
  CHECK(distance(Pattern::adjacent) == 8);
  CHECK(distance(Pattern::scattered) >= 120);
}

TEST_CASE("A wave updates every narrow cell of a word at once") {
  for (const Type type : {Type::u8, Type::i16}) {
    const Plan plan = make_plan({plain_kernel(api___hip_atomic_fetch_add, type)}, make_device(), 5);
    std::map<unsigned, std::set<unsigned>> words;
    for (Slot slot = 0; slot < 64; ++slot) {
      words[plan.steps[slot].offset / 4].insert(plan.steps[slot].offset % 4);
    }
    CHECK(std::ranges::any_of(
        words, [&](const auto& word) { return word.second.size() == 4 / info(type).bytes(); }));
  }
}

TEST_CASE("A generic kernel's wave points at shared and at global memory") {
  KernelSpec kernel = plain_kernel(api_atomicAdd, Type::i32);
  kernel.space = Space::generic;
  const Plan plan = make_plan({kernel}, make_device(32), 1);
  const auto in_shared = [](const Step& step) { return (step.flags & Step::in_shared) != 0; };
  CHECK(std::count_if(plan.steps.begin(), plan.steps.begin() + 32, in_shared) == 16);
}

TEST_CASE("Every plan changes its cells often enough for a race to show") {
  for (const KernelSpec& kernel : plain_kernels()) {
    const Plan plan = make_plan({kernel}, make_device(), 1);
    std::size_t changes = 0;
    execute(plan, 1, [&](Slot slot, Bits& cell) {
      const Bits before = cell;
      const Result result = correct(plan)(slot, cell);
      changes += cell != before ? 1 : 0;
      return result;
    });
    // A byte has only five or so bits to set, and few values in a narrow window.
    const std::size_t enough = info(kernel.type).bytes() == 1 ? 48 : 96;
    INFO(parameters_of(Case{kernel}).name() << " - " << info(kernel.type).name);
    CHECK(changes >= enough);
  }
}

TEST_CASE("A constant operand changes something too") {
  for (const KernelSpec& plain : plain_kernels()) {
    if (info(plain.type).elements > 1 || info(plain.api).is_load_or_store()) continue;
    KernelSpec kernel = plain;
    kernel.shape = Shape::constant_operand;
    const Plan plan = make_plan({kernel}, make_device(), 1);
    const auto is_changed = [&](const Cell& cell) {
      return std::ranges::any_of(plan.members_of(cell), [&](Slot slot) {
        return value_after(kernel, plan.steps[slot], cell.initial) != cell.initial;
      });
    };
    INFO(parameters_of(Case{kernel}).name() << " - " << info(kernel.type).name);
    CHECK(std::ranges::any_of(plan.cells, is_changed));
  }
}

TEST_CASE("No grouping of a cell's float operands can round") {
  for (const Type type : {Type::f32, Type::f64, Type::f16, Type::bf16}) {
    const Format format = info(type).format;
    for (const Grid grid : {Grid::two_blocks, Grid::fills_device, Grid::fixed_64x256}) {
      const Plan plan = make_plan(
          {.kernel = plain_kernel(api_atomicAdd, type), .pattern = Pattern::same, .grid = grid},
          make_device(), 1);
      for (const Cell& cell : plan.cells) {
        std::vector<double> values{to_double(format, cell.initial)};
        for (const Slot slot : plan.members_of(cell)) {
          values.push_back(to_double(format, plan.steps[slot].operand));
        }
        double unit = 1;
        double total = 0;
        for (const double value : values) {
          while (std::fmod(value, unit) != 0) unit /= 2;
          total += std::abs(value);
        }
        CHECK(total / unit <= 2.0 * static_cast<double>(format.smallest_normal()));
      }
    }
  }
}

TEST_CASE("A plan depends on its seed, and on nothing else") {
  const Case test_case{.kernel = plain_kernel(api_atomicXor, Type::u32), .mask = Mask::random};
  const auto fingerprint = [&](std::uint64_t seed) {
    const Plan plan = make_plan(test_case, make_device(), seed);
    return std::tuple(plan.image, plan.members, plan.steps[7].operand);
  };
  CHECK(fingerprint(1) == fingerprint(1));
  CHECK(fingerprint(1) != fingerprint(2));
}

template <class Value>
Value pick(Random& random, std::initializer_list<Value> values) {
  return values.begin()[random.below(values.size())];
}

std::uint64_t digest_of_plans(Api api, Type type) {
  std::uint64_t digest = 0;
  const auto mix = [&](std::uint64_t value) { digest = Random(digest ^ value).next(); };
  Random random(1);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Case test_case{.kernel = plain_kernel(api, type)};
    test_case.kernel.scope = pick(random, {Scope::wavefront, Scope::workgroup, Scope::agent});
    test_case.kernel.space = pick(random, {Space::global, Space::shared, Space::generic});
    test_case.kernel.shape = pick(random, {Shape::per_lane, Shape::uniform_operand});
    test_case.pattern = cycle(all_patterns, random.next());
    test_case.mask = cycle(all_masks, random.next());
    test_case.block = cycle(all_blocks, random.next());
    test_case.parties = pick(random, {Parties::one_kernel, Parties::two_streams});
    const Plan plan = make_plan(test_case, make_device(32), seed);
    for (const Step& step : plan.steps) {
      for (const Bits field : {Bits{step.flags}, Bits{step.offset}, step.operand, step.expected}) {
        mix(field);
      }
    }
    std::ranges::for_each(plan.members, mix);
    std::ranges::for_each(plan.image, mix);
  }
  return digest;
}

// Users keep seeds in their bug reports. These digests are of release 0.1.0's planner.
TEST_CASE("A seed gives the plan that it always gave") {
  CHECK(digest_of_plans(api___hip_atomic_fetch_add, Type::f32) == 0x3148cdffcdf764b1);
  CHECK(digest_of_plans(api___hip_atomic_fetch_min, Type::i64) == 0x937f58df8e0b07ca);
  CHECK(digest_of_plans(api___hip_atomic_load, Type::u32) == 0x54428f90b719c89c);
  CHECK(digest_of_plans(api___hip_atomic_compare_exchange_strong, Type::u64) == 0x4af0b59fc5069a93);
  CHECK(digest_of_plans(api___hip_atomic_fetch_or, Type::u32) == 0xaf2f0daf9ba56070);
}

}  // namespace
}  // namespace cts::values::testing
