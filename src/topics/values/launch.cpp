#include "launch.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>

#include "host_participant.hpp"

namespace cts::values {
namespace {

bool is_small(const Layout& layout) { return layout.blocks <= 2; }

// Rows of a slot for each thread, in the order in which the blocks are launched.
template <class Element>
auto in_launch_order(const Plan& plan, std::span<Element> rows) {
  using Byte = std::conditional_t<std::is_const_v<Element>, const std::byte, std::byte>;
  const auto bytes_of = [](std::span<Element> slots) {
    return std::span(reinterpret_cast<Byte*>(slots.data()), slots.size_bytes());
  };
  if (plan.slices.empty()) return std::vector{bytes_of(rows)};
  std::vector<std::span<Byte>> pieces;
  const std::size_t block_size = plan.layout.block_size;
  for (; !rows.empty(); rows = rows.subspan(plan.layout.threads())) {
    for (const Slice& slice : plan.slices) {
      for (const unsigned block : slice) {
        pieces.push_back(bytes_of(rows.subspan(block * block_size, block_size)));
      }
    }
  }
  return pieces;
}

// A thread signs with its slot as its own launch counts them.
void renumber_signatures(const Plan& plan, std::span<Result> results) {
  const unsigned block_size = plan.layout.block_size;
  const std::span signatures = results.last(plan.layout.threads());
  for (const Slice& slice : plan.slices) {
    for (Bits place = 0; place < slice.size(); ++place) {
      for (Result& each : signatures.subspan(std::size_t{slice[place]} * block_size, block_size)) {
        each.value += (slice[place] - place) * block_size;
      }
    }
  }
}

// Where one kernel runs. What it alone reads and writes is in one buffer: the cells, if nobody else
// needs them, then its results, then its steps. A small case then takes one copy each way.
class Launcher {
 public:
  Launcher(Gpu& gpu, int device_index, Buffer& buffer, hipStream_t stream = nullptr)
      : gpu_(gpu), device_index_(device_index), buffer_(buffer), stream_(stream) {}

  void prepare(const Plan& plan, unsigned participant, std::span<const unsigned char> own_cells,
               std::span<const Result> untouched) {
    const OnDevice current(gpu_.device(), device_index_);
    const Layout& layout = plan.layout;
    const std::span steps = std::span(plan.steps)
                                .subspan(layout.slot_at({participant, 0, 0}),
                                         std::size_t{layout.rounds} * layout.threads());
    const std::size_t before_results = own_cells.size() + gap_after(own_cells).size();
    buffer_.reserve(before_results + untouched.size_bytes() + steps.size_bytes());
    results_ = buffer_.device_pointer() + before_results;
    steps_ = results_ + untouched.size_bytes();
    if (is_small(layout)) {
      return gpu_.copy_to_device(buffer_.device_pointer(),
                                 {std::as_bytes(own_cells), gap_after(own_cells),
                                  std::as_bytes(untouched), std::as_bytes(steps)});
    }
    gpu_.copy_to_device(buffer_.device_pointer(), {std::as_bytes(own_cells)});
    gpu_.fill_on_device(results_, untouched_byte, untouched.size_bytes());
    gpu_.copy_to_device(steps_, in_launch_order(plan, steps));
  }

  // `cells` is null if they are its own.
  void start(const Kernel& kernel, const Plan& plan, const Buffer* cells, unsigned first_block,
             unsigned blocks) const {
    const OnDevice current(gpu_.device(), device_index_);
    const Layout& layout = plan.layout;
    const std::size_t first_slot = std::size_t{first_block} * layout.block_size;
    struct {
      unsigned char* steps;
      unsigned char* results;
      unsigned char* cells;
      Geometry geometry;
    } values{steps_ + first_slot * sizeof(Step),
             results_ + first_slot * sizeof(Result),
             (cells != nullptr ? *cells : buffer_).device_pointer(),
             {layout.rounds, layout.block_size, layout.threads()}};
    void* arguments[] = {static_cast<void*>(&values.steps), static_cast<void*>(&values.results),
                         static_cast<void*>(&values.cells), &values.geometry};
    const unsigned shared_bytes = plan.kernel.space == Space::global ? 0 : layout.shared_bytes();
    gpu_.launch(kernel, {blocks, layout.block_size, layout.cluster_size, shared_bytes}, arguments,
                stream_);
  }

  void wait() const {
    const OnDevice current(gpu_.device(), device_index_);
    if (stream_ != nullptr) check(hipStreamSynchronize(stream_), "hipStreamSynchronize");
    gpu_.synchronize();
  }

  void collect(const Plan& plan, std::span<unsigned char> own_cells, std::span<Result> results) {
    const OnDevice current(gpu_.device(), device_index_);
    auto pieces = in_launch_order(plan, results);
    pieces.insert(pieces.begin(), {std::as_writable_bytes(own_cells), gap_after(own_cells)});
    gpu_.copy_to_host(pieces, buffer_.device_pointer());
    renumber_signatures(plan, results);
  }

 private:
  // Keeps the results off the cells' cache lines.
  std::span<std::byte> gap_after(std::span<const unsigned char> cells) {
    return std::span(padding_).first(-cells.size() % padding_.size());
  }

  Gpu& gpu_;
  int device_index_;
  Buffer& buffer_;
  hipStream_t stream_;
  std::array<std::byte, 256> padding_ = {};
  unsigned char* results_ = nullptr;
  unsigned char* steps_ = nullptr;
};

std::vector<Launcher> launchers_for(Gpu& gpu, Parties parties) {
  const int home = gpu.device().index;
  if (parties == Parties::two_streams) {
    auto& streams = gpu.shared().party_streams;
    for (hipStream_t& stream : streams) {
      if (stream != nullptr) continue;
      check(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), "hipStreamCreateWithFlags");
    }
    return {{gpu, home, gpu.buffer("values"), streams[0]},
            {gpu, home, gpu.buffer("values of a second stream"), streams[1]}};
  }
  if (!has_peer(parties)) return {{gpu, home, gpu.buffer("values")}};
  return {{gpu, home, gpu.buffer("values")},
          {gpu, peer_index(gpu.device()), gpu.buffer("values on the peer")}};
}

}  // namespace

Observation launch(Gpu& gpu, const Plan& plan, Memory memory, Parties parties) {
  const bool is_alone = parties == Parties::one_kernel;
  const Kernel kernel = gpu.kernel(kernel_id("values", plan.kernel));
  std::unique_lock has_parties(gpu.shared().parties, std::defer_lock);
  if (!is_alone) has_parties.lock();
  std::vector<Launcher> launchers = launchers_for(gpu, parties);
  Buffer* const cells = is_alone && memory == Memory::device
                            ? nullptr
                            : &gpu.buffer("cells", memory, has_peer(parties));
  const std::size_t own_bytes = cells != nullptr ? 0 : plan.image.size();

  Observation seen{std::vector(plan.steps.size(), untouched_result), Image(plan.image.size())};
  const auto results_of = [&, slots = plan.layout.slots_each()](std::size_t participant) {
    return std::span(seen.results).subspan(participant * slots, slots);
  };
  for (unsigned index = 0; index < launchers.size(); ++index) {
    launchers[index].prepare(plan, index, std::span(plan.image).first(own_bytes),
                             results_of(index));
  }
  std::unique_lock has_variable(gpu.shared().variable, std::defer_lock);
  if (memory == Memory::device_variable) has_variable.lock();
  if (cells != nullptr) gpu.upload(*cells, plan.image);
  const auto wait = [&] { std::ranges::for_each(launchers, &Launcher::wait); };
  // Only the stream that made those copies is ordered after them.
  if (!is_alone) wait();
  for (unsigned slice = 0, first_block = 0; first_block < plan.layout.blocks; ++slice) {
    const unsigned blocks = plan.slices.empty() ? plan.layout.blocks : plan.slices[slice].size();
    const LaunchSlots::Slot slot(gpu.shared().slots,
                                 is_small(plan.layout) ? LaunchSlots::small : LaunchSlots::large);
    std::optional<HostParticipant> host;
    if (cells != nullptr && has_host(parties))
      host.emplace(plan, cells->host_pointer(), seen.results);
    for (const Launcher& launcher : launchers)
      launcher.start(kernel, plan, cells, first_block, blocks);
    first_block += blocks;
    // The plainest cases that share the GPU wait only once, in their copy.
    if (!gpu.is_shared() || !is_small(plan.layout) || cells != nullptr) wait();
  }
  if (cells != nullptr) gpu.read(*cells, std::as_writable_bytes(std::span(seen.image)));
  if (has_variable) has_variable.unlock();
  for (unsigned index = 0; index < launchers.size(); ++index) {
    launchers[index].collect(plan, std::span(seen.image).first(own_bytes), results_of(index));
  }
  return seen;
}

}  // namespace cts::values
