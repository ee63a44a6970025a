#include "plan.hpp"

#include <algorithm>
#include <bit>

namespace cts::litmus {
namespace {

constexpr unsigned gpu_instances = 1 << 17;
constexpr unsigned simulated_teams = 4;
constexpr unsigned host_teams = 4;
// Each round waits for the host, so all the instances would make too long a launch.
constexpr unsigned launches_with_host = 4;
constexpr unsigned usual_rounds = 4;
// Threads can meet only if their blocks are resident together, and any GPU holds this many.
constexpr unsigned test_blocks_per_compute_unit = 2;
constexpr unsigned stress_blocks_per_compute_unit = 2;
// Where the host plays, each step of stress looks at a team's progress across the link. That
// provokes weak outcomes too, but the looks queue up, so a few blocks do it for longer.
constexpr unsigned stress_blocks_with_host = 16;
constexpr unsigned stress_stretch_with_host = 4;

// Threads of one group share a block, as its members.
struct Grouping {
  unsigned group[max_threads] = {};
  unsigned member[max_threads] = {};
  unsigned groups = 0;
  unsigned members = 1;  // of the largest group, as a power of two
};

unsigned group_of(unsigned thread, const Case& test_case, unsigned cluster_size) {
  if (test_case.placement <= Placement::waves) return 0;
  if (test_case.placement == Placement::cluster) return thread % cluster_size;
  // A thread whose first event is at workgroup scope follows one that ends at it.
  const Litmus& litmus = info(test_case.spec.litmus);
  unsigned group = 0;
  for (unsigned next = 1; next <= thread; ++next)
    group += litmus.threads[next][0].in_workgroup ? 0 : 1;
  return group;
}

Grouping grouping_of(const Case& test_case, unsigned cluster_size) {
  Grouping grouping{.groups = cluster_size};
  unsigned sizes[max_threads] = {};
  for (unsigned thread = 0; thread < info(test_case.spec.litmus).thread_count(); ++thread) {
    const unsigned group = group_of(thread, test_case, cluster_size);
    grouping.group[thread] = group;
    grouping.member[thread] = sizes[group]++;
    grouping.groups = std::max(grouping.groups, group + 1);
    grouping.members = std::max(grouping.members, std::bit_ceil(sizes[group]));
  }
  return grouping;
}

// A permutation of any power of two: the multiplier is odd, and so coprime to it.
struct Shuffle {
  unsigned multiplier = 1;
  unsigned offset = 0;

  static Shuffle drawn(Random& random) {
    return {unsigned(random.next()) | 1, unsigned(random.next())};
  }
  unsigned operator()(unsigned index, unsigned count) const {
    return (index * multiplier + offset) & (count - 1);
  }
};

void choose_size(Plan& plan, const Case& test_case, const Device& device, unsigned groups,
                 unsigned teams_per_block) {
  const unsigned instances = device.simulated       ? simulated_teams * usual_rounds * plan.lanes
                             : test_case.has_host() ? gpu_instances / launches_with_host
                                                    : gpu_instances;
  plan.teams = instances / (usual_rounds * plan.lanes);
  if (test_case.has_host()) {
    plan.teams = std::min(plan.teams, host_teams);
  } else if (test_case.placement >= Placement::blocks) {
    const unsigned blocks = device.compute_units * test_blocks_per_compute_unit;
    plan.teams =
        std::min(plan.teams, std::bit_floor(std::max(blocks / groups, 1U)) * teams_per_block);
  }
  plan.rounds = instances / (plan.teams * plan.lanes);
  const bool shared = test_case.spec.space == Space::shared;
  plan.span = shared ? std::min(plan.teams, teams_per_block) * plan.rounds * plan.lanes : instances;
}

unsigned launches_for(const Case& test_case, const Device& device, Level level) {
  if (device.simulated) return 1;
  if (test_case.has_host()) return launches_with_host;
  // Every access crosses a link, which makes a launch many times as long.
  if (test_case.memory != Memory::device || test_case.on_peer) return 2;
  return level == Level::quick ? 2 : 8;
}

unsigned stress_blocks_for(const Case& test_case, const Device& device, unsigned cluster_size) {
  if (device.simulated) return cluster_size;
  const unsigned blocks = device.compute_units * stress_blocks_per_compute_unit;
  if (test_case.has_host()) return std::min(blocks, stress_blocks_with_host);
  return blocks - blocks % cluster_size;
}

template <class Value>
Value one_of(Random& random, std::initializer_list<Value> values) {
  return values.begin()[random.below(values.size())];
}

}  // namespace

Plan make_plan(const Case& test_case, const Device& device, Level level, Random& random) {
  Plan plan;
  if (test_case.placement == Placement::cluster) plan.cluster_size = device.cluster_size;
  const Grouping grouping = grouping_of(test_case, plan.cluster_size);
  // A team's members are side by side in its block: whole waves, or parts of one.
  plan.lanes = device.wave_size / (test_case.placement == Placement::lanes ? grouping.members : 1);
  const unsigned team_threads = plan.lanes * grouping.members;
  const unsigned teams_per_block = block_size / team_threads;
  choose_size(plan, test_case, device, grouping.groups, teams_per_block);
  plan.launches = launches_for(test_case, device, level);
  plan.stress_blocks = stress_blocks_for(test_case, device, plan.cluster_size);

  const unsigned blocks = (plan.teams + teams_per_block - 1) / teams_per_block * grouping.groups;
  plan.roles.resize(std::size_t{blocks} * block_size);
  Shuffle team_shuffles[max_threads];
  if (test_case.placement >= Placement::blocks) {
    for (Shuffle& shuffle : team_shuffles) shuffle = Shuffle::drawn(random);
  }
  for (unsigned thread = 0; thread < info(test_case.spec.litmus).thread_count(); ++thread) {
    const unsigned group = grouping.group[thread];
    const Shuffle lane_shuffle = Shuffle::drawn(random);
    for (unsigned team = 0; team < plan.teams; ++team) {
      const unsigned place = team_shuffles[group](team, plan.teams);
      const unsigned block = place / teams_per_block * grouping.groups + group;
      const unsigned first = block * block_size + place % teams_per_block * team_threads +
                             grouping.member[thread] * plan.lanes;
      for (unsigned lane = 0; lane < plan.lanes; ++lane) {
        plan.roles[first + lane] = {
            team * plan.rounds * plan.lanes + lane_shuffle(lane, plan.lanes), team, 1U << thread};
      }
    }
  }
  return plan;
}

Encoding encoding_for(Api api) {
  const ApiInfo& function = cts::info(api);
  const OperationInfo::LitmusOperands operands = cts::info(function.operation).litmus;
  const auto apply = [&](Word old, Word operand) {
    return Word(cts::info(function.operation)
                    .reference(cts::info(Type::u32).format, old, operand, initial_word));
  };
  // Only stores ever write 2.
  Encoding encoding{
      {operands.write, function.is_load_or_store() ? 2 : operands.write}, operands.read, {}};
  for (unsigned value = 0; value < 3; ++value) {
    const Word held = value == 0 ? initial_word : apply(initial_word, encoding.written[value - 1]);
    encoding.seen[value] =
        function.returns == Returns::new_value ? apply(held, operands.read) : held;
  }
  return encoding;
}

Arguments draw_parameters(const Case& test_case, const Plan& plan, const Device& device,
                          Random& random) {
  const Litmus& litmus = info(test_case.spec.litmus);
  // Lanes of one wave cannot wait for each other, and need not.
  const bool one_wave = test_case.placement == Placement::lanes;
  const unsigned delay_mask = device.simulated ? 3 : one_of(random, {0U, 0U, 1U, 3U, 7U});
  Layout layout{litmus.locations(), plan.span, {}};
  for (unsigned& multiplier : layout.multipliers) {
    multiplier = random.one_in(3) ? 1 : unsigned(random.next()) | 1;
  }
  const unsigned stretch = test_case.has_host() ? stress_stretch_with_host : 1;
  const Pacing pacing{
      .rounds = plan.rounds,
      .lanes = plan.lanes,
      .awaited = one_wave ? 0 : litmus.thread_count(),
      // Some tens of milliseconds, on a GPU and on the simulator.
      .patience = (1U << 16) + 64 * plan.rounds,
      .turn_mask = 3,
      .delay_mask = one_wave ? 0 : delay_mask,
      .salt = unsigned(random.next()),
      .stress_steps = device.simulated ? 4 : stretch * one_of(random, {0U, 4U, 16U, 64U}),
      .stress_stride = one_of(random, {0U, 1U, 1U, 33U}),
      .stress_mask = one_of(random, {255U, 4095U, scratch_words - 1})};
  return {.key = key_of(test_case.spec),
          .layout = layout,
          .pacing = pacing,
          .encoding = encoding_for(test_case.spec.primitive.api),
          .threads = ~0U,
          .test_blocks = plan.test_blocks(),
          .instances = plan.instances(),
          .plain_payload_words = litmus.plain_payload_words};
}

}  // namespace cts::litmus
