#include "weak/explainer.hpp"

#include "isa/host_bytes.hpp"
#include "weak/weak_memory.hpp"

namespace hipsim::weak {
namespace {

// Each is of another pair of instructions. More than these would bury the first.
constexpr std::size_t max_reports = 8;

u32 value_at(const std::byte* bytes, unsigned size) {
  u32 value = 0;
  std::memcpy(&value, bytes, size);
  return value;
}

}  // namespace

Explainer::Access Explainer::access_of(const WaveQueue& queue, const Request& request,
                                       unsigned lane) {
  Piece piece = request.piece(lane);
  piece.size = std::min(piece.size, 4U);
  return {Site(queue.wave(), *request.instruction), queue.wave().device, &queue, piece,
          static_cast<u32>(request.data[lane][0] & low_bits(8 * piece.size))};
}

void Explainer::see(const WaveQueue& queue, const Request& request, u64 lanes) {
  if (request.region == nullptr && !request.in_lds) return;
  for_each_lane(lanes, [&](unsigned lane) {
    Access access = access_of(queue, request, lane);
    if (request.is_load()) {
      if (!request.in_lds) check_caches(access, queue.vector_cache());
      check_queues(access);
      return;
    }
    access.queue = nullptr;
    // A wide store replaces what narrower ones left.
    for (unsigned byte = 1; byte < request.size; ++byte) stores_.erase(access.piece.home + byte);
    stores_[access.piece.home] = access;
  });
  if (request.overtaken && request.result.count != 0) check_overtakers(queue, request);
}

void Explainer::see_scalar_load(const WaveQueue& queue, const Piece& piece, std::byte* bytes) {
  const Wave& wave = queue.wave();
  for (unsigned offset = 0; piece.levels != 0 && offset < piece.size; offset += 4) {
    const Piece word{piece.address + offset, piece.home + offset, std::min(piece.size, 4U),
                     piece.levels};
    const Access load{Site(wave, *wave.instruction), wave.device, &queue, word,
                      value_at(bytes + offset, word.size)};
    check_caches(load, queue.scalar_cache());
    check_queues(load);
  }
}

const Explainer::Access* Explainer::missed_store(const Access& load) const {
  const auto found = stores_.find(load.piece.home);
  if (found == stores_.end()) return nullptr;
  const Access& store = found->second;
  const u64 both = low_bits(8 * std::min(load.piece.size, store.piece.size));
  return ((store.value ^ load.value) & both) != 0 ? &store : nullptr;
}

void Explainer::check_caches(const Access& load, const Cache* nearest) {
  const Piece& piece = load.piece;
  const Access* const store = missed_store(load);
  if (store != nullptr) {
    for (const Cache& cache : load.queue->memory().caches(store->device).all()) {
      const std::byte* const dirty = cache.is_dirty(piece) ? cache.peek(piece) : nullptr;
      bool on_path = false;
      for (const Cache* own = nearest; own; own = own->parent()) on_path |= own == &cache;
      if (dirty == nullptr || on_path || value_at(dirty, piece.size) == load.value) continue;
      return report(load, *store, join("nothing has written back its ", cache.level().name));
    }
  }
  const Cache* farthest = nullptr;
  for (const Cache* cache = nearest; cache != nullptr; cache = cache->parent()) {
    const std::byte* const copy = cache->peek(piece);
    if (copy == nullptr || value_at(copy, piece.size) != load.value) continue;
    if (cache->is_dirty(piece)) return;
    farthest = cache;
  }
  if (farthest == nullptr) return;
  const std::string why = join("the load's ", farthest->level().name, " still has the old value");
  if (store != nullptr) return report(load, *store, why);
  const Access in_memory{{}, host_device, nullptr, piece, value_at(piece.home, piece.size)};
  if (in_memory.value != load.value) report(load, in_memory, why);
}

// A store that is merely late could as well have been issued later. One that was overtaken cannot.
void Explainer::check_queues(const Access& load) {
  for (const auto& queue : load.queue->memory().queues()) {
    for (const Request& request : queue->requests()) {
      const bool stores = request.transfer != nullptr && request.transfer->stores;
      if (!stores || !request.overtaken || queue.get() == load.queue) continue;
      for_each_lane(request.pending, [&](unsigned lane) {
        if (request.homes[lane] != load.piece.home) return;
        const Access store = access_of(*queue, request, lane);
        if (store.value == load.value) return;
        report(load, store, "it is still in its wave's queue, where a later access overtook it");
      });
    }
  }
}

void Explainer::check_overtakers(const WaveQueue& queue, const Request& late) {
  bool is_later = false;
  for (const Request& request : queue.requests()) {
    if (is_later && request.is_load()) {
      for_each_lane(request.lanes & ~request.pending, [&](unsigned lane) {
        const Access load = access_of(queue, request, lane);
        if (const Access* const store = missed_store(load)) {
          report(load, *store, join("the load overtook '", late.instruction->decoded->text, "'"));
        }
      });
    }
    is_later |= &request == &late;
  }
}

void Explainer::report(const Access& load, const Access& store, const std::string& why) {
  if (reported_.size() == max_reports) return;
  if (!reported_.emplace(load.site.instruction, store.site.instruction).second) return;
  const bool by_host = store.device == host_device;
  warn(join("a load from ", hex(load.piece.address), " returned the stale value ", hex(load.value),
            load.site.describe(), "\nIt missed ", by_host ? "the host's" : "this", " store of ",
            hex(store.value), ": ", why, by_host ? "" : store.site.describe()));
}

}  // namespace hipsim::weak
