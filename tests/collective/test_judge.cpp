// The collectives' plans and judge, with no device.
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <set>

#include "cts/catalog/numbers.hpp"
#include "topics/collective/plan.hpp"

namespace cts::collective {
namespace {

constexpr Extents small{.rounds = 5, .blocks = 3, .block_size = 91};

Image correct(const Plan& plan) { return reference(plan, plan.image); }

bool fails_as(const Outcome& outcome, FailureKind kind) {
  return outcome.status == Outcome::Status::fail && outcome.kind == kind;
}

TEST_CASE("A launch that did nothing fails, and so does any damaged byte") {
  for (const auto& [workload, type] : all_subjects()) {
    const Plan plan = make_plan(workload, type, small, 1);
    Image image = correct(plan);
    REQUIRE(judge(plan, image).status == Outcome::Status::pass);
    CHECK(fails_as(judge(plan, plan.image), FailureKind::nothing_ran));
    CHECK(fails_as(judge(plan, {}), FailureKind::nothing_ran));
    bool all_noticed = true;
    for (std::size_t offset = 0; offset < image.size(); offset += 61) {
      image[offset] ^= 0x10;
      all_noticed &= judge(plan, image).status == Outcome::Status::fail;
      image[offset] ^= 0x10;
    }
    CHECK(all_noticed);
  }
}

TEST_CASE("A failure names the first bad round, block and thread, and both values") {
  const Plan plan = make_plan(Workload::scan_min, Type::i32, small, 1);
  Image image = correct(plan);
  const std::size_t index = (2 * small.blocks + 1) * small.block_size + 70;
  const std::string right = describe(info(plan.type).format, plan.outputs.get(image, index));
  plan.outputs.set(image, index, 5);
  plan.outputs.set(image, index + 100, 6);
  const Outcome outcome = judge(plan, image);
  CHECK(fails_as(outcome, FailureKind::wrong_return));
  CHECK(outcome.message ==
        "round 2, block 1, thread 70: observed 5 (0x00000005); expected " + right);
}

TEST_CASE("A write beside an array, or beside the shared cells, is a stray one") {
  const Plan plan = make_plan(Workload::histogram, Type::u64, small, 1);
  for (const std::size_t offset :
       {plan.totals.offset - 1, plan.totals.end(), plan.shared_guards.offset}) {
    Image image = correct(plan);
    image[offset] ^= 1;
    CHECK(fails_as(judge(plan, image), FailureKind::stray_write));
  }
}

TEST_CASE("Compaction may give out its places in any order, but each only once") {
  const Plan plan = make_plan(Workload::compaction, Type::i64, small, 1);
  Image image = correct(plan);
  std::vector<std::size_t> survivors;
  for (std::size_t index = 0; survivors.size() < 2; ++index) {
    if (survives_compaction(plan.input(index))) survivors.push_back(index);
  }
  plan.outputs.set(image, survivors[0], 1);
  plan.totals.set(image, 1, plan.input(survivors[0]));
  CHECK(fails_as(judge(plan, image), FailureKind::wrong_return));
  plan.outputs.set(image, survivors[1], 0);
  CHECK(fails_as(judge(plan, image), FailureKind::wrong_final));
  plan.totals.set(image, 0, plan.input(survivors[1]));
  CHECK(judge(plan, image).status == Outcome::Status::pass);
}

TEST_CASE("No order of the rotating additions can round") {
  for (const Type type : {Type::f32, Type::f64}) {
    for (const unsigned block_size : {65U, 169U, 256U, 1024U}) {
      const Format format = info(type).format;
      Plan plan = make_plan(Workload::rotating_add, type, {64, 2, block_size}, 1);
      // With every input at the largest magnitude and of one sign, the sums bound all partial ones.
      Bits largest = 0;
      bool whole_quarters = true;
      for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
        largest = std::max(largest, magnitude(format, plan.input(index)));
        whole_quarters &= std::fmod(to_double(format, plan.input(index)), 0.25) == 0;
      }
      for (std::size_t index = 0; index < plan.inputs.size(); ++index) {
        plan.inputs.set(plan.input_image, index, largest);
      }
      const Image image = correct(plan);
      for (std::size_t index = 0; index < plan.partials.size(); ++index) {
        largest = std::max(largest, plan.partials.get(image, index));
      }
      CHECK(whole_quarters);
      CHECK(4 * to_double(format, largest) <=
            std::ldexp(2, static_cast<int>(format.fraction_width)));
    }
  }
}

TEST_CASE("The blocks are what their names say, whatever the wave size") {
  for (const unsigned wave : {32U, 64U}) {
    Device device;
    device.wave_size = wave;
    device.compute_units = 100;
    device.max_block_size = 1024;
    for (const auto& [workload, type] : all_subjects()) {
      std::set<std::string> names;
      for (const Case& each : cases_of(workload, type, Level::full)) {
        const Extents extents = extents_of(each, device);
        const bool partial = each.block == Block::partial_wave || each.block == Block::under_a_wave;
        const bool several = each.block != Block::one_wave && each.block != Block::under_a_wave;
        INFO(parameters_of(each).name());
        CHECK(names.insert(parameters_of(each).name()).second);
        CHECK((extents.block_size % wave != 0) == partial);
        CHECK((extents.block_size > 2 * wave) == several);
        CHECK((extents.block_height > 1) == (each.dimensions == 2));
        CHECK((extents.blocks > device.compute_units) == (each.grid == Grid::fills_device));
        CHECK((workload != Workload::rotating_add || extents.block_size > rotating_slots));
      }
    }
  }
}

}  // namespace
}  // namespace cts::collective
