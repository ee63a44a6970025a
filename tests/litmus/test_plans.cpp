// Plans seat every party once, inside the scope and as far apart as it allows.
#include <algorithm>
#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <set>

#include "all_cases.hpp"
#include "litmus/plan.hpp"
#include "litmus/promises.hpp"

namespace cts::litmus {
namespace {

Device gpu(unsigned wave_size, unsigned compute_units, unsigned cluster_size, bool simulated) {
  Device device;
  device.architecture = "gfx90a";
  device.wave_size = wave_size;
  device.compute_units = compute_units;
  device.cluster_size = cluster_size;
  device.simulated = simulated;
  return device;
}

// The thread of each party of each team's first instances; `none` where there is none or several.
constexpr unsigned none = ~0U;
std::vector<std::vector<unsigned>> threads_of(const Plan& plan, unsigned parties) {
  std::map<unsigned, std::vector<unsigned>> by_instance;
  for (unsigned thread = 0; thread < plan.seats.size(); ++thread) {
    const Seat seat = plan.seats[thread];
    if (seat.parties == 0) continue;
    auto& threads = by_instance.try_emplace(seat.first_instance, parties, none).first->second;
    unsigned& place = threads.at(std::countr_zero(unsigned{seat.parties}));
    place = place == none ? thread : none;
  }
  std::vector<std::vector<unsigned>> all;
  all.reserve(by_instance.size());
  for (auto& [instance, threads] : by_instance) all.push_back(std::move(threads));
  return all;
}

std::size_t distinct(const std::vector<unsigned>& threads, unsigned unit) {
  std::set<unsigned> units;
  for (const unsigned thread : threads) units.insert(thread / unit);
  return units.size();
}

bool is_placed_as_named(const Case& each, const Device& device,
                        const std::vector<unsigned>& threads) {
  const std::size_t waves = distinct(threads, device.wave_size);
  const std::size_t blocks = distinct(threads, block_size);
  if (std::ranges::count(threads, none) > 0) return false;
  if (each.spec.scope == Scope::wavefront) return waves == 1;
  if (waves != threads.size()) return false;
  if (each.spec.scope == Scope::workgroup || each.spec.space == Space::shared) return blocks == 1;
  if (each.spec.scope == Scope::cluster) {
    return blocks == device.cluster_size &&
           distinct(threads, block_size * device.cluster_size) == 1;
  }
  if (each.spec.shape != ShapeId::scope_chain) return blocks == threads.size();
  return blocks == 2 && threads[0] / block_size == threads[1] / block_size;
}

TEST_CASE("Parties sit where their scope says") {
  for (const Device& device : {gpu(64, 304, 1, false), gpu(32, 132, 2, false), gpu(32, 1, 1, false),
                               gpu(64, 2, 2, true)}) {
    std::set<std::tuple<unsigned, bool, Placement, Space>> tried;
    for (const Case& each : all_cases()) {
      const Shape& shape = info(each.spec.shape);
      const bool chain = each.spec.shape == ShapeId::scope_chain;
      if (!tried.emplace(shape.party_count(), chain, each.placement, each.spec.space).second)
        continue;
      INFO(name_of(each) << ", " << device.compute_units << " compute units");
      Random random(tried.size());
      const Plan plan = make_plan(each, device, Level::standard, random);
      const auto instances = threads_of(plan, shape.party_count());
      CHECK(instances.size() * plan.rounds == plan.instances());
      CHECK((device.simulated || plan.instances() >= 100'000));
      CHECK(plan.stress_blocks > 0);
      CHECK((plan.party_blocks() + plan.stress_blocks) % plan.cluster_size == 0);
      CHECK(std::ranges::all_of(instances, [&](const auto& threads) {
        return is_placed_as_named(each, device, threads);
      }));
      if (each.spec.space != Space::shared) continue;
      CHECK(sizeof(Word) * Layout{max_locations, plan.span, {}}.words() <= 48 * std::size_t{1024});
      CHECK(plan.span * plan.party_blocks() == plan.instances());
    }
  }
}

TEST_CASE("No two locations or neighbours coincide") {
  const Case each{{ShapeId::plain_message_passing}};
  const Device device = gpu(64, 2, 0, true);
  Random random(1);
  const Plan plan = make_plan(each, device, Level::standard, random);
  for (int launch = 0; launch < 20; ++launch) {
    const Layout layout = draw_parameters(each, plan, device, random).layout;
    std::vector<int> uses(layout.words());
    for (unsigned instance = 0; instance < plan.instances(); ++instance) {
      for (unsigned location = 0; location < layout.locations; ++location) {
        ++uses.at(layout.word_of(instance, location));
        ++uses.at(layout.word_of(instance, location) + 1);
      }
    }
    CHECK(std::ranges::count(uses, 1) == std::ssize(uses));
  }
}

TEST_CASE("Every function's read tells whether its write came first") {
  for_each_through([](Through through) {
    INFO(function_name(through, Scope::agent));
    const Encoding encoding = encoding_for(through.api);
    CHECK(encoding.seen[0] != encoding.seen[1]);
    CHECK((!through.is_load_store() || decode(encoding.written[1], encoding.seen) == 2));
  });
}

TEST_CASE("The support table governs the host's cases") {
  Device device = gpu(64, 104, 0, false);
  const Release release{.clang = {21, 1}, .hip = {6, 4}};
  const auto skips = [&](ShapeId shape, Api api) {
    const Spec spec{shape, {api}, Ordering::seq_cst, Scope::system};
    return reason_to_skip({spec, Placement::host_first, Memory::host_coherent}, device, release)
        .has_value();
  };
  CHECK(!skips(ShapeId::store_buffering, Api::api___hip_atomic_store));
  CHECK(skips(ShapeId::store_buffering, Api::api___hip_atomic_fetch_add));
  CHECK(skips(ShapeId::release_sequence, Api::api___hip_atomic_store));
  device.host_atomics = true;
  CHECK(!skips(ShapeId::store_buffering, Api::api___hip_atomic_fetch_add));
  CHECK(skips(ShapeId::store_buffering, Api::api___hip_atomic_fetch_or));
}

}  // namespace
}  // namespace cts::litmus
