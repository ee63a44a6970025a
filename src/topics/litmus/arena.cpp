#include "arena.hpp"

#include <bit>

#include "host_thread.hpp"

namespace cts::litmus {
namespace {

// Threads of one block or one cluster are resident together whatever else runs.
LaunchSlots::Kind slot_for(const Arrangement& arrangement) {
  if (arrangement.has_host()) return LaunchSlots::small;
  return arrangement.placement < Placement::blocks ? LaunchSlots::large : LaunchSlots::meeting;
}

}  // namespace

Buffer& Arena::buffer_for(std::string_view name, Memory memory) const {
  return gpu_.buffer(name, memory, arrangement_.has_peer() || arrangement_.on_peer);
}

void Arena::wait_for(int device_index) const {
  const OnDevice current(gpu_.device(), device_index);
  gpu_.synchronize();
}

Arena::Arena(Gpu& gpu, const Arrangement& arrangement, const Plan& plan, Contents contents)
    : gpu_(gpu),
      arrangement_(arrangement),
      plan_(plan),
      contents_(std::move(contents)),
      locations_(buffer_for("litmus locations", arrangement.memory)),
      progress_(buffer_for("litmus progress", arrangement.has_host() || arrangement.has_peer()
                                                  ? arrangement.memory
                                                  : Memory::device)),
      progress_bytes_(sizeof(Word) * progress_words_per_team * plan.teams) {
  locations_.reserve(sizeof(Word) * contents_.location_words);
  progress_.reserve(progress_bytes_);
  reports_.reserve(contents_.report_bytes);
  scratch_.reserve(sizeof(Word) * scratch_words);
  // The stress follows what it reads, which must not be what an earlier case left.
  gpu_.fill(scratch_, initial_byte, sizeof(Word) * scratch_words);
  gpu_.upload(roles_, plan.roles);
}

void Arena::reset() const {
  if (contents_.initial_values.empty()) {
    gpu_.fill(locations_, initial_byte, sizeof(Word) * contents_.location_words);
  } else {
    gpu_.upload(locations_, contents_.initial_values);
  }
  gpu_.fill(progress_, 0, progress_bytes_);
  gpu_.fill(reports_, Report::never_ran, contents_.report_bytes);
  // A peer's launch is not ordered after those, and other cases should not have to wait for them.
  wait_for(gpu_.device().index);
}

void Arena::launch(const Kernel& kernel, int device_index, Arguments parameters,
                   unsigned threads) const {
  const OnDevice current(gpu_.device(), device_index);
  parameters.threads = threads;
  unsigned char* pointers[] = {roles_.device_pointer(), locations_.device_pointer(),
                               progress_.device_pointer(), reports_.device_pointer(),
                               scratch_.device_pointer()};
  std::vector<void*> arguments;
  for (unsigned char*& pointer : pointers) arguments.push_back(static_cast<void*>(&pointer));
  arguments.push_back(&parameters);
  const std::size_t shared_words =
      arrangement_.space == Space::shared ? parameters.layout.words() : 0;
  gpu_.launch(kernel,
              {plan_.test_blocks() + plan_.stress_blocks, block_size, plan_.cluster_size,
               sizeof(Word) * shared_words},
              arguments.data());
}

std::vector<std::uint8_t> Arena::run(const Kernel& kernel, const Arguments& parameters) const {
  reset();
  unsigned outside = 0;
  for (std::size_t thread = 0; thread < arrangement_.seats.size(); ++thread) {
    if (arrangement_.seats[thread].is_outside) outside |= 1U << thread;
  }
  const int home = arrangement_.on_peer ? peer_index(gpu_.device()) : gpu_.device().index;
  const LaunchSlots::Slot slot(gpu_.shared().slots, slot_for(arrangement_));
  launch(kernel, home, parameters, ~outside);
  std::vector<std::uint8_t> host_reports;
  if (arrangement_.has_peer()) {
    launch(kernel, peer_index(gpu_.device()), parameters, outside);
    wait_for(peer_index(gpu_.device()));
  } else if (arrangement_.has_host()) {
    host_reports = play_on_host(std::countr_zero(outside), parameters,
                                reinterpret_cast<Word*>(locations_.host_pointer()),
                                reinterpret_cast<Word*>(progress_.host_pointer()));
  }
  wait_for(home);
  return host_reports;
}

}  // namespace cts::litmus
