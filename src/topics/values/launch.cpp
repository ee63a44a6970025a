#include "launch.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <optional>

#include "cts/gpu/buffer.hpp"
#include "cts/gpu/kernel.hpp"
#include "cts/gpu/runtime.hpp"
#include "cts/gpu/stream.hpp"
#include "cts/gpu/turn.hpp"
#include "cts/runner/run_case.hpp"
#include "host_participant.hpp"

namespace cts::values {
namespace {

bool is_small(const Layout& layout) { return layout.blocks <= 2; }

// Where one kernel runs. What it alone reads and writes is in one buffer: the cells, if nobody else
// needs them, then its results, then its steps. A small case then takes one copy each way.
class Launcher {
 public:
  Launcher(int device_index, bool has_stream) : device_index_(device_index) {
    const OnDevice current(device_index_);
    if (has_stream) {
      check(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking), "hipStreamCreateWithFlags");
    }
    if (device_index_ != device().index) give_access_to_peer();
  }

  void prepare(const Plan& plan, unsigned participant, std::span<const unsigned char> own_cells,
               std::span<const Result> untouched) {
    const OnDevice current(device_index_);
    const Layout& layout = plan.layout;
    const auto steps = std::as_bytes(std::span(plan.steps)
                                         .subspan(layout.slot_at({participant, 0, 0}),
                                                  std::size_t{layout.rounds} * layout.threads()));
    gap_ = std::span(padding_).first(-own_cells.size() % padding_.size());
    const std::size_t before_results = own_cells.size() + gap_.size();
    buffer_.reserve(before_results + untouched.size_bytes() + steps.size());
    results_ = buffer_.device_pointer() + before_results;
    steps_ = results_ + untouched.size_bytes();
    if (is_small(layout)) {
      return copy_to_device(buffer_.device_pointer(),
                            {std::as_bytes(own_cells), gap_, std::as_bytes(untouched), steps});
    }
    copy_to_device(buffer_.device_pointer(), {std::as_bytes(own_cells)});
    fill_on_device(results_, untouched_byte, untouched.size_bytes());
    copy_to_device(steps_, {steps});
  }

  // `cells` is null if they are its own.
  void start(const Plan& plan, const Buffer* cells) const {
    const OnDevice current(device_index_);
    const Layout& layout = plan.layout;
    struct {
      unsigned char* steps;
      unsigned char* results;
      unsigned char* cells;
      Geometry geometry;
    } values{steps_,
             results_,
             (cells != nullptr ? *cells : buffer_).device_pointer(),
             {layout.rounds, layout.block_size, layout.threads()}};
    void* arguments[] = {static_cast<void*>(&values.steps), static_cast<void*>(&values.results),
                         static_cast<void*>(&values.cells), &values.geometry};
    const unsigned shared_bytes = plan.kernel.space == Space::global ? 0 : layout.shared_bytes();
    find_kernel(kernel_id("values", plan.kernel))
        .launch({layout.blocks, layout.block_size, layout.cluster_size, shared_bytes}, arguments,
                stream_);
  }

  void wait() const {
    const OnDevice current(device_index_);
    if (stream_ != nullptr) check(hipStreamSynchronize(stream_), "hipStreamSynchronize");
    synchronize();
  }

  void collect(std::span<unsigned char> own_cells, std::span<Result> results) const {
    const OnDevice current(device_index_);
    copy_to_host({std::as_writable_bytes(own_cells), gap_, std::as_writable_bytes(results)},
                 buffer_.device_pointer());
  }

 private:
  int device_index_;
  hipStream_t stream_ = nullptr;
  Buffer buffer_;
  std::array<std::byte, 256> padding_ = {};
  std::span<std::byte> gap_;  // keeps the results off the cells' cache lines
  unsigned char* results_ = nullptr;
  unsigned char* steps_ = nullptr;
};

std::vector<Launcher*> launchers_for(Parties parties) {
  thread_local Launcher home(device().index, false);
  if (parties == Parties::two_streams) {
    static Launcher first(device().index, true);
    static Launcher second(device().index, true);
    return {&first, &second};
  }
  if (!has_peer(parties)) return {&home};
  static Launcher away(peer_index(), false);
  return {&home, &away};
}

// Peers get allocations of their own, made after peer access was enabled.
Buffer& cells_in(Memory memory, Parties parties) {
  thread_local std::map<std::pair<Memory, bool>, Buffer> buffers;
  return buffers.try_emplace({memory, has_peer(parties)}, memory).first->second;
}

}  // namespace

Observation launch(const Plan& plan, Memory memory, Parties parties) {
  const bool is_alone = parties == Parties::one_kernel;
  // Other threads only plan and judge meanwhile: any call to the runtime could delay one party.
  static std::mutex meeting;
  std::unique_lock has_meeting(meeting, std::defer_lock);
  if (!is_alone) has_meeting.lock();
  const std::vector<Launcher*> launchers = launchers_for(parties);
  Buffer* const cells = is_alone && memory == Memory::device ? nullptr : &cells_in(memory, parties);
  const std::size_t own_bytes = cells != nullptr ? 0 : plan.image.size();

  Observation seen{std::vector(plan.steps.size(), untouched_result), Image(plan.image.size())};
  const auto results_of = [&, slots = plan.layout.slots_each()](std::size_t participant) {
    return std::span(seen.results).subspan(participant * slots, slots);
  };
  for (unsigned index = 0; index < launchers.size(); ++index) {
    launchers[index]->prepare(plan, index, std::span(plan.image).first(own_bytes),
                              results_of(index));
  }
  static std::mutex variable;  // there is only one
  std::unique_lock has_variable(variable, std::defer_lock);
  if (memory == Memory::device_variable) has_variable.lock();
  if (cells != nullptr) cells->upload(plan.image);
  const auto wait = [&] { std::ranges::for_each(launchers, &Launcher::wait); };
  // Only the stream that made those copies is ordered after them.
  if (!is_alone) wait();
  {
    const GpuTurn turn(is_small(plan.layout) ? GpuTurn::small : GpuTurn::large);
    std::optional<HostParticipant> host;
    if (has_host(parties))
      host.emplace(plan, cells_in(memory, parties).host_pointer(), seen.results);
    for (const Launcher* launcher : launchers) launcher->start(plan, cells);
    // The plainest cases that run ahead wait only once, in their copy.
    if (!is_running_ahead() || !is_small(plan.layout) || cells != nullptr) wait();
  }
  if (cells != nullptr) cells->read(seen.image.data(), seen.image.size());
  if (has_variable) has_variable.unlock();
  for (unsigned index = 0; index < launchers.size(); ++index) {
    launchers[index]->collect(std::span(seen.image).first(own_bytes), results_of(index));
  }
  return seen;
}

}  // namespace cts::values
