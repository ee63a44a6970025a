#include "arena.hpp"

#include <algorithm>
#include <optional>

#include "host_thread.hpp"

namespace cts::litmus {
namespace {

// Threads of one block or one cluster are resident together whatever else runs.
LaunchSlots::Kind slot_for(const Case& test_case) {
  if (test_case.has_host()) return LaunchSlots::small;
  return test_case.placement < Placement::blocks ? LaunchSlots::large : LaunchSlots::meeting;
}

}  // namespace

KernelId kernel_id(const Spec& test) {
  return {"litmus", kernel_key(test),
          test.primitive.fence == Fence::threadfence ? Headers::runtime : Headers::none,
          test.scope == Scope::system};
}

Buffer& Arena::buffer_for(std::string_view name, Memory memory) const {
  return gpu_.buffer(name, memory, case_.has_peer() || case_.on_peer);
}

void Arena::wait_for(int device_index) const {
  const OnDevice current(gpu_.device(), device_index);
  gpu_.synchronize();
}

Arena::Arena(Gpu& gpu, const Case& test_case, const Plan& plan)
    : gpu_(gpu),
      case_(test_case),
      plan_(plan),
      locations_(buffer_for("litmus locations", case_.memory)),
      progress_(buffer_for("litmus progress",
                           case_.has_host() || case_.has_peer() ? case_.memory : Memory::device)),
      location_bytes_(
          sizeof(Word) *
          Layout{info(test_case.spec.litmus).locations(), plan.instances(), {}}.words()),
      progress_bytes_(sizeof(Word) * progress_words_per_team * plan.teams),
      report_bytes_(std::size_t{plan.instances()} * info(test_case.spec.litmus).thread_count()) {
  locations_.reserve(location_bytes_);
  progress_.reserve(progress_bytes_);
  reports_.reserve(report_bytes_);
  scratch_.reserve(sizeof(Word) * scratch_words);
  // The stress follows what it reads, which must not be what an earlier case left.
  gpu_.fill(scratch_, initial_byte, sizeof(Word) * scratch_words);
  gpu_.upload(roles_, plan.roles);
}

void Arena::reset() const {
  gpu_.fill(locations_, initial_byte, location_bytes_);
  gpu_.fill(progress_, 0, progress_bytes_);
  gpu_.fill(reports_, Report::never_ran, report_bytes_);
  // A peer's launch is not ordered after those, and other cases should not have to wait for them.
  wait_for(gpu_.device().index);
}

void Arena::launch(int device_index, Arguments parameters, unsigned threads) const {
  const OnDevice current(gpu_.device(), device_index);
  parameters.threads = threads;
  unsigned char* pointers[] = {roles_.device_pointer(), locations_.device_pointer(),
                               progress_.device_pointer(), reports_.device_pointer(),
                               scratch_.device_pointer()};
  std::vector<void*> arguments;
  for (unsigned char*& pointer : pointers) arguments.push_back(static_cast<void*>(&pointer));
  arguments.push_back(&parameters);
  const std::size_t shared_words =
      case_.spec.space == Space::shared ? parameters.layout.words() : 0;
  gpu_.launch(gpu_.kernel(kernel_id(case_.spec)),
              {plan_.test_blocks() + plan_.stress_blocks, block_size, plan_.cluster_size,
               sizeof(Word) * shared_words},
              arguments.data());
}

Observation Arena::run(const Spec& spec, Arguments parameters) const {
  parameters.key = key_of(spec);
  reset();
  const unsigned outside = case_.has_host() || case_.has_peer() ? 1U << case_.outsider() : 0;
  const int home = case_.on_peer ? peer_index(gpu_.device()) : gpu_.device().index;
  std::optional<LaunchSlots::Slot> slot(std::in_place, gpu_.shared().slots, slot_for(case_));
  launch(home, parameters, ~outside);
  std::vector<std::uint8_t> host_reports;
  if (case_.has_peer()) {
    launch(peer_index(gpu_.device()), parameters, outside);
    wait_for(peer_index(gpu_.device()));
  } else if (case_.has_host()) {
    host_reports = play_on_host(case_.outsider(), parameters,
                                reinterpret_cast<Word*>(locations_.host_pointer()),
                                reinterpret_cast<Word*>(progress_.host_pointer()));
  }
  wait_for(home);
  slot.reset();

  Observation seen{gpu_.download<std::uint8_t>(reports_, report_bytes_), {}};
  std::ranges::copy(host_reports, &seen.reports[case_.outsider() * host_reports.size()]);
  if (info(spec.litmus).reads() == 0)
    seen.locations = gpu_.download<Word>(locations_, location_bytes_ / sizeof(Word));
  return seen;
}

}  // namespace cts::litmus
