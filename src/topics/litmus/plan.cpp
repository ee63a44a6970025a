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

void choose_size(Plan& plan, const Arrangement& arrangement, const Device& device, unsigned groups,
                 unsigned teams_per_block) {
  const unsigned instances = device.simulated         ? simulated_teams * usual_rounds * plan.lanes
                             : arrangement.has_host() ? gpu_instances / launches_with_host
                                                      : gpu_instances;
  plan.teams = instances / (usual_rounds * plan.lanes);
  if (arrangement.has_host()) {
    plan.teams = std::min(plan.teams, host_teams);
  } else if (arrangement.placement >= Placement::blocks) {
    const unsigned blocks = device.compute_units * test_blocks_per_compute_unit;
    plan.teams =
        std::min(plan.teams, std::bit_floor(std::max(blocks / groups, 1U)) * teams_per_block);
  }
  plan.rounds = instances / (plan.teams * plan.lanes);
  const bool shared = arrangement.space == Space::shared;
  plan.span = shared ? std::min(plan.teams, teams_per_block) * plan.rounds * plan.lanes : instances;
}

unsigned launches_for(const Arrangement& arrangement, const Device& device, Level level) {
  if (device.simulated) return 1;
  if (arrangement.has_host()) return launches_with_host;
  // Every access crosses a link, which makes a launch many times as long.
  if (arrangement.memory != Memory::device || arrangement.on_peer) return 2;
  return level == Level::quick ? 2 : 8;
}

// The budget for other settings. None of them can reorder the lanes of one wave.
unsigned further_launches_for(const Arrangement& arrangement, const Device& device, Level level,
                              unsigned launches) {
  if (arrangement.placement == Placement::lanes) return 0;
  if (!device.simulated) return arrangement.memory == Memory::device ? 2 * launches : launches;
  if (device.simulated_memory != "weak") return 0;
  return arrangement.placement == Placement::waves ? 1 : level == Level::full ? 15 : 7;
}

unsigned stress_blocks_for(const Arrangement& arrangement, const Device& device,
                           unsigned cluster_size) {
  if (device.simulated) return cluster_size;
  const unsigned blocks = device.compute_units * stress_blocks_per_compute_unit;
  if (arrangement.has_host()) return std::min(blocks, stress_blocks_with_host);
  return blocks - blocks % cluster_size;
}

template <class Value>
Value one_of(Random& random, std::initializer_list<Value> values) {
  return values.begin()[random.below(values.size())];
}

}  // namespace

Grouping grouping_of(const Arrangement& arrangement, unsigned cluster_size) {
  Grouping grouping{.seats = {}, .groups = cluster_size};
  for (Seat seat : arrangement.seats) {
    if (arrangement.placement == Placement::cluster) {
      seat = {seat.block % cluster_size, seat.block / cluster_size};
    }
    const unsigned part = std::ranges::count(grouping.seats, seat);
    grouping.seats.push_back(seat);
    grouping.part_of_wave.push_back(part);
    grouping.groups = std::max(grouping.groups, seat.block + 1);
    grouping.waves = std::max(grouping.waves, std::bit_ceil(seat.wave + 1));
    grouping.parts = std::max(grouping.parts, std::bit_ceil(part + 1));
  }
  return grouping;
}

Plan make_plan(const Arrangement& arrangement, const Device& device, Level level, Random& random) {
  Plan plan;
  if (arrangement.placement == Placement::cluster) plan.cluster_size = device.cluster_size;
  const Grouping grouping = grouping_of(arrangement, plan.cluster_size);
  // A team's members are side by side in its block: whole waves, or parts of one.
  plan.lanes = device.wave_size / grouping.parts;
  const unsigned team_threads = device.wave_size * grouping.waves;
  const unsigned teams_per_block = block_size / team_threads;
  choose_size(plan, arrangement, device, grouping.groups, teams_per_block);
  plan.launches = launches_for(arrangement, device, level);
  plan.further_launches = further_launches_for(arrangement, device, level, plan.launches);
  plan.stress_blocks = stress_blocks_for(arrangement, device, plan.cluster_size);

  const unsigned blocks = (plan.teams + teams_per_block - 1) / teams_per_block * grouping.groups;
  plan.roles.resize(std::size_t{blocks} * block_size);
  Shuffle team_shuffles[max_threads];
  if (arrangement.placement >= Placement::blocks) {
    for (Shuffle& shuffle : team_shuffles) shuffle = Shuffle::drawn(random);
  }
  for (unsigned thread = 0; thread < arrangement.seats.size(); ++thread) {
    const unsigned group = grouping.seats[thread].block;
    const Shuffle lane_shuffle = Shuffle::drawn(random);
    for (unsigned team = 0; team < plan.teams; ++team) {
      const unsigned place = team_shuffles[group](team, plan.teams);
      const unsigned block = place / teams_per_block * grouping.groups + group;
      const unsigned first = block * block_size + place % teams_per_block * team_threads +
                             grouping.seats[thread].wave * device.wave_size +
                             grouping.part_of_wave[thread] * plan.lanes;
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

Arguments draw_parameters(const Arrangement& arrangement, const Plan& plan, const Device& device,
                          Random& random) {
  // Lanes of one wave cannot wait for each other, and need not.
  const bool one_wave = arrangement.placement == Placement::lanes;
  const unsigned delay_mask = device.simulated ? 3 : one_of(random, {0U, 0U, 1U, 3U, 7U});
  Layout layout{arrangement.locations, plan.span, {}};
  for (unsigned& multiplier : layout.multipliers) {
    multiplier = random.one_in(3) ? 1 : unsigned(random.next()) | 1;
  }
  const unsigned stretch = arrangement.has_host() ? stress_stretch_with_host : 1;
  const Pacing pacing{
      .rounds = plan.rounds,
      .lanes = plan.lanes,
      .awaited = one_wave ? 0 : unsigned(arrangement.seats.size()),
      // Some tens of milliseconds, on a GPU and on the simulator.
      .patience = (1U << 16) + 64 * plan.rounds,
      .turn_mask = 3,
      .delay_mask = one_wave ? 0 : delay_mask,
      .salt = unsigned(random.next()),
      .stress_steps = device.simulated ? 4 : stretch * one_of(random, {0U, 4U, 16U, 64U}),
      .stress_stride = one_of(random, {0U, 1U, 1U, 33U}),
      .stress_mask = one_of(random, {255U, 4095U, scratch_words - 1})};
  return {.key = 0,
          .layout = layout,
          .pacing = pacing,
          .encoding = {},
          .threads = ~0U,
          .test_blocks = plan.test_blocks(),
          .instances = plan.instances(),
          .plain_payload_words = 0};
}

Arguments draw_other_parameters(const Arrangement& arrangement, const Plan& plan,
                                const Device& device, Random& random) {
  Arguments parameters = draw_parameters(arrangement, plan, device, random);
  Pacing& pacing = parameters.pacing;
  if (device.simulated) {
    pacing.delay_mask = one_of(random, {0U, 0U, 1U});
    pacing.stagger = one_of(random, {0U, 1U, 1U, 2U});
    return parameters;
  }
  pacing.delay_mask = one_of(random, {0U, 1U, 15U, 63U});
  pacing.stagger = one_of(random, {0U, 0U, 1U, 2U, 4U});
  // Stress that looks across a link is slow enough as it is.
  if (arrangement.memory == Memory::device)
    pacing.stress_steps = one_of(random, {16U, 256U, 1024U});
  pacing.stress_stride = one_of(random, {0U, 2U, 16U, 32U, 64U, 1025U});
  pacing.stress_mask = one_of(random, {31U, 1023U, 16383U, scratch_words - 1});
  // Instances that are a few words or lines apart fall into other banks and channels.
  for (unsigned& multiplier : parameters.layout.multipliers) {
    if (random.one_in(2)) multiplier = one_of(random, {1U, 9U, 17U, 33U, 129U, 513U});
  }
  return parameters;
}

void launch_until_confirmed(const Arrangement& arrangement, const Plan& plan, const Device& device,
                            Random& random, const std::function<Progress(Arguments)>& launch) {
  // A first launch may be spent on loading the kernel, and a busy host may miss one.
  constexpr unsigned spare_launches = 4;
  Progress progress = Progress::tested_nothing;
  for (unsigned done = 0; done < plan.launches + spare_launches; ++done) {
    if (done >= plan.launches && progress != Progress::tested_nothing) break;
    progress = launch(draw_parameters(arrangement, plan, device, random));
  }
  for (unsigned done = 0; done < plan.further_launches && progress == Progress::unconfirmed;
       ++done) {
    progress = launch(draw_other_parameters(arrangement, plan, device, random));
  }
}

}  // namespace cts::litmus
