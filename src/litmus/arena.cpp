#include "arena.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "../device/runtime.hpp"
#include "host_party.hpp"

namespace cts::litmus {

struct Arena::Buffers {
  Buffer cells;
  Buffer progress;
  Buffer seats = Buffer();
  Buffer reports = Buffer();
  Buffer scratch = Buffer();

  // Peers get allocations of their own, made after peer access was enabled.
  static Buffers& of(const Case& test_case);
};

namespace {

void fill(const Buffer& buffer, unsigned char byte, std::size_t bytes) {
  if (buffer.host_pointer() != nullptr) {
    std::memset(buffer.host_pointer(), byte, bytes);
  } else {
    check(hipMemset(buffer.device_pointer(), byte, bytes), "hipMemset");
  }
}

template <class Element>
std::vector<Element> download(const Buffer& buffer, std::size_t bytes) {
  std::vector<Element> elements(bytes / sizeof(Element));
  if (buffer.host_pointer() != nullptr) {
    std::memcpy(elements.data(), buffer.host_pointer(), bytes);
  } else {
    check(hipMemcpy(elements.data(), buffer.device_pointer(), bytes, hipMemcpyDeviceToHost),
          "hipMemcpy");
  }
  return elements;
}

void wait_for(int device_index) {
  const OnDevice current(device_index);
  check(hipDeviceSynchronize(), "hipDeviceSynchronize");
}

}  // namespace

Arena::Buffers& Arena::Buffers::of(const Case& test_case) {
  static std::map<std::tuple<Memory, Memory, bool>, Buffers> all;
  const bool peer = test_case.has_peer() || test_case.on_peer;
  if (peer) give_access_to_peer();
  const Memory meeting =
      test_case.has_host() || test_case.has_peer() ? test_case.memory : Memory::device;
  return all
      .try_emplace({test_case.memory, meeting, peer},
                   Buffers{Buffer(test_case.memory), Buffer(meeting)})
      .first->second;
}

Arena::Arena(const Case& test_case, const Plan& plan)
    : case_(test_case),
      plan_(plan),
      buffers_(Buffers::of(test_case)),
      cell_bytes_(sizeof(Word) *
                  Layout{info(test_case.spec.shape).locations(), plan.instances(), {}}.words()),
      progress_bytes_(sizeof(Word) * progress_words_per_team * plan.teams),
      report_bytes_(std::size_t{plan.instances()} * info(test_case.spec.shape).party_count()) {
  const std::size_t seat_bytes = sizeof(Seat) * plan.seats.size();
  buffers_.cells.reserve(cell_bytes_);
  buffers_.progress.reserve(progress_bytes_);
  buffers_.reports.reserve(report_bytes_);
  buffers_.scratch.reserve(sizeof(Word) * scratch_words);
  buffers_.seats.reserve(seat_bytes);
  check(hipMemcpy(buffers_.seats.device_pointer(), plan.seats.data(), seat_bytes,
                  hipMemcpyHostToDevice),
        "hipMemcpy");
}

void Arena::reset() const {
  fill(buffers_.cells, initial_byte, cell_bytes_);
  fill(buffers_.progress, 0, progress_bytes_);
  fill(buffers_.reports, Report::never_ran, report_bytes_);
  // Only the same device's launch is ordered after those.
  if (case_.has_peer() || case_.on_peer) wait_for(device().index);
}

void Arena::launch(int device_index, Parameters parameters, unsigned parties) const {
  const OnDevice current(device_index);
  parameters.parties = parties;
  unsigned char* pointers[] = {buffers_.seats.device_pointer(), buffers_.cells.device_pointer(),
                               buffers_.progress.device_pointer(),
                               buffers_.reports.device_pointer(),
                               buffers_.scratch.device_pointer()};
  std::vector<void*> arguments;
  for (unsigned char*& pointer : pointers) arguments.push_back(static_cast<void*>(&pointer));
  arguments.push_back(&parameters);
  const std::size_t shared_words =
      case_.spec.space == Space::shared ? parameters.layout.words() : 0;
  check(platform::launch(reinterpret_cast<const void*>(find_kernel(case_.spec).function),
                         {plan_.party_blocks() + plan_.stress_blocks, block_size,
                          plan_.cluster_size, sizeof(Word) * shared_words},
                         arguments.data(), nullptr),
        "the launch");
}

Observation Arena::run(const Spec& spec, Parameters parameters) const {
  parameters.key = key_of(spec);
  reset();
  const unsigned outside = case_.has_host() || case_.has_peer() ? 1U << case_.outsider() : 0;
  const int home = case_.on_peer ? peer_index() : device().index;
  launch(home, parameters, ~outside);
  std::vector<std::uint8_t> host_reports;
  if (case_.has_peer()) {
    launch(peer_index(), parameters, outside);
    wait_for(peer_index());
  } else if (case_.has_host()) {
    host_reports = play_on_host(case_.outsider(), parameters,
                                reinterpret_cast<Word*>(buffers_.cells.host_pointer()),
                                reinterpret_cast<Word*>(buffers_.progress.host_pointer()));
  }
  wait_for(home);

  Observation seen{download<std::uint8_t>(buffers_.reports, report_bytes_), {}};
  std::ranges::copy(host_reports, &seen.reports[case_.outsider() * host_reports.size()]);
  if (info(spec.shape).reads() == 0) seen.cells = download<Word>(buffers_.cells, cell_bytes_);
  return seen;
}

}  // namespace cts::litmus
