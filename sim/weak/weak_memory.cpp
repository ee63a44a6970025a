#include "weak/weak_memory.hpp"

#include <utility>

namespace hipsim::weak {
namespace {

// In turns of each wave: how long a request or a dirty line stays, on average, if nothing needs it.
constexpr unsigned request_lifetime = 64;
constexpr unsigned dirty_lifetime = 256;

// Without tgsplit on gfx9, and without WGP mode from gfx10 on.
bool keeps_block_on_one_compute_unit(const KernelDescriptor& kernel, const Architecture& target) {
  constexpr unsigned tg_split_bit = 16;
  constexpr unsigned wgp_mode_bit = 29;
  return (target.major == 9 ? bit_field(kernel.resources3, tg_split_bit, 1)
                            : bit_field(kernel.resources1, wgp_mode_bit, 1)) == 0;
}

}  // namespace

WeakMemory::WeakMemory(Hardware& hardware)
    : hardware_(hardware), generation_(generation_of(hardware.settings.target.architecture())) {
  if (hardware.settings.explain) explainer.emplace();
}

void WeakMemory::acquire(int device) {
  caches(device).invalidate();
  if (explainer && queues_.empty()) explainer->forget_stores();
}

void WeakMemory::start_block(Block& block) {
  if (std::exchange(restart_, hardware_.restarts) != hardware_.restarts) {
    for (auto& [device, caches] : devices_) caches.start_anew();
  }
  const DeviceCaches::Group& group = caches(block.launch->device).next_group(random());
  const bool together = keeps_block_on_one_compute_unit(block.launch->kernel->descriptor,
                                                        hardware_.settings.target.architecture());
  unsigned unit = random().below(2);
  for (Wave* const wave : block.waves) {
    // Mostly the other one, since neighbours are the waves that most often work together.
    if (!together && !random().one_in(4)) unit ^= 1;
    queues_.push_back(
        std::make_unique<WaveQueue>(*this, *wave, group.vector[unit], group.scalar, together));
    wave->queue = queues_.back().get();
  }
}

void WeakMemory::end_wave(Wave& wave) {
  if (explainer) explainer->end_wave(wave);
  std::erase_if(queues_, [&](const auto& queue) { return queue.get() == wave.queue; });
  wave.queue = nullptr;
}

void WeakMemory::after_turn() {
  if (!random().one_in(request_lifetime) || queues_.empty()) return;
  WaveQueue& queue = *queues_[random().below(queues_.size())];
  queue.complete_oldest();
  if (random().one_in(queues_.size() * dirty_lifetime / request_lifetime)) {
    caches(queue.wave().device).write_back();
  }
}

u64 WeakMemory::count_store(Instruction& instruction) const {
  if (std::exchange(instruction.restart, restart_) != restart_) instruction.stores = 0;
  return ++instruction.stores;
}

unsigned WeakMemory::levels_for(const Region& region, int device) const {
  if (!region.writable) return 0;
  const auto count = static_cast<unsigned>(generation_.levels.size());
  const Level& last = generation_.levels.back();
  if (region.fine_grained) return last.holds_fine_grained ? count : count - 1;
  // A cache that all of the device shares makes no difference unless somebody else can look.
  const bool is_private = region.device == device && hardware_.memory.peer_access.empty();
  return is_private && last.owner == Owner::device ? count - 1 : count;
}

void WeakMemory::prefetch(const Request& store, unsigned lane) {
  Piece piece = store.piece(lane);
  for (auto& [device, caches] : devices_) {
    if (!hardware_.memory.reaches(device, *store.region)) continue;
    piece.levels = levels_for(*store.region, device);
    caches.prefetch(piece);
  }
}

void WeakMemory::prefetch_on_peers(int writer) {
  if (hardware_.memory.peer_access.empty()) return;
  for (Piece line : caches(writer).all().front().dirty_lines()) {
    const Region* const region = hardware_.memory.find(line.address);
    for (auto& [device, caches] : devices_) {
      if (device == writer || !region || !hardware_.memory.reaches(device, *region)) continue;
      line.levels = levels_for(*region, device);
      Cache::locate(&caches.all().front(), line, 0, false);
    }
  }
}

}  // namespace hipsim::weak
