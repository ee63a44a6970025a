// Plans seat every thread once, inside the scope and as far apart as it allows.
#include <algorithm>
#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <set>

#include "all_cases.hpp"
#include "topics/litmus/plan.hpp"
#include "topics/litmus/promises.hpp"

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

// The thread of each thread of each team's first instances; `none` where there is none or several.
constexpr unsigned none = ~0U;
std::vector<std::vector<unsigned>> threads_of(const Plan& plan, unsigned threads) {
  std::map<unsigned, std::vector<unsigned>> by_instance;
  for (unsigned gpu_thread = 0; gpu_thread < plan.roles.size(); ++gpu_thread) {
    const Role role = plan.roles[gpu_thread];
    if (role.threads == 0) continue;
    auto& gpu_threads = by_instance.try_emplace(role.first_instance, threads, none).first->second;
    unsigned& place = gpu_threads.at(std::countr_zero(unsigned{role.threads}));
    place = place == none ? gpu_thread : none;
  }
  std::vector<std::vector<unsigned>> all;
  all.reserve(by_instance.size());
  for (auto& [instance, gpu_threads] : by_instance) all.push_back(std::move(gpu_threads));
  return all;
}

std::size_t distinct(const std::vector<unsigned>& gpu_threads, unsigned unit) {
  std::set<unsigned> units;
  for (const unsigned gpu_thread : gpu_threads) units.insert(gpu_thread / unit);
  return units.size();
}

bool is_placed_as_named(const Case& each, const Device& device,
                        const std::vector<unsigned>& gpu_threads) {
  const std::size_t waves = distinct(gpu_threads, device.wave_size);
  const std::size_t blocks = distinct(gpu_threads, block_size);
  if (std::ranges::count(gpu_threads, none) > 0) return false;
  if (each.spec.scope == Scope::wavefront) return waves == 1;
  if (waves != gpu_threads.size()) return false;
  if (each.spec.scope == Scope::workgroup || each.spec.space == Space::shared) return blocks == 1;
  if (each.spec.scope == Scope::cluster) {
    return blocks == device.cluster_size &&
           distinct(gpu_threads, block_size * device.cluster_size) == 1;
  }
  if (each.spec.litmus != LitmusId::scope_chain) return blocks == gpu_threads.size();
  return blocks == 2 && gpu_threads[0] / block_size == gpu_threads[1] / block_size;
}

TEST_CASE("Parties sit where their scope says") {
  for (const Device& device : {gpu(64, 304, 1, false), gpu(32, 132, 2, false), gpu(32, 1, 1, false),
                               gpu(64, 2, 2, true)}) {
    std::set<std::tuple<unsigned, bool, Placement, Space>> tried;
    for (const Case& each : all_cases()) {
      const Litmus& litmus = info(each.spec.litmus);
      const bool chain = each.spec.litmus == LitmusId::scope_chain;
      if (!tried.emplace(litmus.thread_count(), chain, each.placement, each.spec.space).second)
        continue;
      INFO(parameters_of(each).name() << ", " << device.compute_units << " compute units");
      Random random(tried.size());
      const Plan plan = make_plan(arrangement_of(each), device, Level::standard, random);
      const auto instances = threads_of(plan, litmus.thread_count());
      CHECK(instances.size() * plan.rounds == plan.instances());
      CHECK((device.simulated || plan.instances() * plan.launches >= 100'000));
      CHECK(plan.stress_blocks > 0);
      CHECK((plan.test_blocks() + plan.stress_blocks) % plan.cluster_size == 0);
      CHECK(std::ranges::all_of(instances, [&](const auto& gpu_threads) {
        return is_placed_as_named(each, device, gpu_threads);
      }));
      if (each.spec.space != Space::shared) continue;
      CHECK(sizeof(Word) * Layout{max_locations, plan.span, {}}.words() <= 48 * std::size_t{1024});
      CHECK(plan.span * plan.test_blocks() == plan.instances());
    }
  }
}

// On an H100 each takes a microsecond, in turn. With none, IRIW's control was never weak.
TEST_CASE("Stress beside the host makes thousands of looks across the link, but no more") {
  const Case each{.spec = {LitmusId::message_passing}, .placement = Placement::host_first};
  const Device device = gpu(32, 132, 2, false);
  Random random(1);
  const Plan plan = make_plan(arrangement_of(each), device, Level::standard, random);
  unsigned most_looks = 0;
  for (int launch = 0; launch < 20; ++launch) {
    const unsigned steps =
        draw_parameters(arrangement_of(each), plan, device, random).pacing.stress_steps;
    most_looks = std::max(most_looks, steps * plan.stress_blocks * block_size / device.wave_size);
  }
  CHECK(most_looks > 20'000);
  CHECK(most_looks < 40'000);
}

TEST_CASE("No two locations or neighbours coincide") {
  const Case each{{LitmusId::plain_message_passing}};
  const Device device = gpu(64, 2, 0, true);
  Random random(1);
  const Plan plan = make_plan(arrangement_of(each), device, Level::standard, random);
  for (int launch = 0; launch < 20; ++launch) {
    const Layout layout = draw_parameters(arrangement_of(each), plan, device, random).layout;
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
  for_each_primitive([](Primitive primitive) {
    INFO(function_name(primitive, Scope::agent));
    const Encoding encoding = encoding_for(primitive.api);
    CHECK(encoding.seen[0] != encoding.seen[1]);
    CHECK((!primitive.is_load_store() || decode(encoding.written[1], encoding.seen) == 2));
  });
}

TEST_CASE("The support table governs the host's cases") {
  Device device = gpu(64, 104, 0, false);
  const Release release{.clang = {21, 1}, .hip = {6, 4}};
  const auto skips = [&](LitmusId litmus, Api api) {
    const Spec spec{litmus, {api}, Ordering::seq_cst, Scope::system};
    return unless_supported({spec, Placement::host_first, Memory::host_coherent}, device, release)
        .has_value();
  };
  CHECK(!skips(LitmusId::store_buffering, Api::api___hip_atomic_store));
  CHECK(skips(LitmusId::store_buffering, Api::api___hip_atomic_fetch_add));
  CHECK(skips(LitmusId::release_sequence, Api::api___hip_atomic_store));
  device.host_atomics = true;
  CHECK(!skips(LitmusId::store_buffering, Api::api___hip_atomic_fetch_add));
  CHECK(skips(LitmusId::store_buffering, Api::api___hip_atomic_fetch_or));
}

}  // namespace
}  // namespace cts::litmus
