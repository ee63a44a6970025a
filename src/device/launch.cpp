#include "cts/launch.hpp"

#include <map>
#include <optional>

#include "buffer.hpp"
#include "cts/kernel_table.hpp"
#include "host_participant.hpp"
#include "runtime.hpp"

namespace cts {
namespace {

// Where one kernel runs, with what it alone reads and writes.
class Station {
 public:
  Station(int device_index, bool own_stream) : device_index_(device_index) {
    const OnDevice current(device_index_);
    if (own_stream) {
      check(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking), "hipStreamCreateWithFlags");
    }
    if (device_index_ != device().index) give_access_to_peer();
  }

  void prepare(const Plan& plan, unsigned participant) {
    const OnDevice current(device_index_);
    const Layout& layout = plan.layout;
    const std::size_t step_bytes = sizeof(Step) * layout.rounds * layout.threads();
    const std::size_t result_bytes = sizeof(Result) * layout.slots_each();
    steps_.reserve(step_bytes);
    results_.reserve(result_bytes);
    check(hipMemset(results_.device_pointer(), untouched_byte, result_bytes), "hipMemset");
    check(hipMemcpy(steps_.device_pointer(), &plan.steps[layout.slot_at({participant, 0, 0})],
                    step_bytes, hipMemcpyHostToDevice),
          "hipMemcpy");
  }

  void start(const Plan& plan, const Buffer& cells) const {
    const OnDevice current(device_index_);
    const Layout& layout = plan.layout;
    struct {
      unsigned char* steps;
      unsigned char* results;
      unsigned char* cells;
      Geometry geometry;
    } values{steps_.device_pointer(),
             results_.device_pointer(),
             cells.device_pointer(),
             {layout.rounds, layout.block_size, layout.threads()}};
    void* arguments[] = {static_cast<void*>(&values.steps), static_cast<void*>(&values.results),
                         static_cast<void*>(&values.cells), &values.geometry};
    const unsigned shared_bytes = plan.kernel.space == Space::global ? 0 : layout.shared_bytes();
    check(platform::launch(reinterpret_cast<const void*>(find_kernel(plan.kernel).function),
                           {layout.blocks, layout.block_size, layout.cluster_size, shared_bytes},
                           arguments, stream_),
          "the launch");
  }

  void wait() const {
    const OnDevice current(device_index_);
    check(hipDeviceSynchronize(), "hipDeviceSynchronize");
  }

  void collect(std::span<Result> results) const {
    const OnDevice current(device_index_);
    check(hipMemcpy(results.data(), results_.device_pointer(), results.size_bytes(),
                    hipMemcpyDeviceToHost),
          "hipMemcpy");
  }

 private:
  int device_index_;
  hipStream_t stream_ = nullptr;
  Buffer steps_;
  Buffer results_;
};

std::vector<Station*> stations_for(Parties parties) {
  static Station home(device().index, false);
  if (parties == Parties::two_streams) {
    static Station first(device().index, true);
    static Station second(device().index, true);
    return {&first, &second};
  }
  if (!has_peer(parties)) return {&home};
  static Station away(peer_index(), false);
  return {&home, &away};
}

// Peers get allocations of their own, made after peer access was enabled.
Buffer& cells_in(Memory memory, Parties parties) {
  static std::map<std::pair<Memory, bool>, Buffer> buffers;
  return buffers.try_emplace({memory, has_peer(parties)}, memory).first->second;
}

}  // namespace

Observation launch(const Plan& plan, Memory memory, Parties parties) {
  const std::vector<Station*> stations = stations_for(parties);
  Buffer& cells = cells_in(memory, parties);
  cells.upload(plan.image);
  for (unsigned index = 0; index < stations.size(); ++index) stations[index]->prepare(plan, index);
  // Only the null stream of the same device is ordered after those copies.
  if (parties != Parties::one_kernel) {
    for (const Station* station : stations) station->wait();
  }

  Observation seen{std::vector(plan.steps.size(), untouched_result), {}};
  {
    std::optional<HostParticipant> host;
    if (has_host(parties)) host.emplace(plan, cells.host_pointer(), seen.results);
    for (const Station* station : stations) station->start(plan, cells);
    for (const Station* station : stations) station->wait();
  }
  const std::size_t slots = plan.layout.slots_each();
  for (std::size_t index = 0; index < stations.size(); ++index) {
    stations[index]->collect(std::span(seen.results).subspan(index * slots, slots));
  }
  seen.image = cells.download(plan.image.size());
  return seen;
}

}  // namespace cts
