#include "weak/stale_loads.hpp"

#include <algorithm>
#include <cstring>

#include "isa/host_bytes.hpp"
#include "weak/weak_memory.hpp"

namespace hipsim::weak {
namespace {

std::vector<Load> loads_of(const WaveQueue& queue, const Request& request, u64 lanes) {
  std::vector<Load> loads;
  for_each_lane(lanes, [&](unsigned lane) {
    const Piece piece{request.addresses[lane], request.homes[lane], request.size, request.levels};
    loads.push_back({queue, *request.instruction, *request.region, piece, request.bytes(lane),
                     request.has_scope});
  });
  return loads;
}

bool holds(const Cache& cache, const Piece& byte, std::byte value) {
  const std::byte* const copy = cache.peek(byte);
  return copy != nullptr && *copy == value;
}

// The cache that has yet to write this value back, if any.
const Cache* find_dirty(DeviceCaches& caches, const Piece& byte, std::byte value) {
  for (const Cache& cache : caches.all()) {
    if (cache.is_dirty(byte) && holds(cache, byte, value)) return &cache;
  }
  return nullptr;
}

bool is_on_path(const Cache* nearest, const Cache* cache) {
  while (nearest != nullptr && nearest != cache) nearest = nearest->parent();
  return nearest != nullptr;
}

const Cache* farthest_with(const Cache* nearest, const Piece& byte, std::byte value) {
  const Cache* farthest = nullptr;
  for (const Cache* cache = nearest; cache != nullptr; cache = cache->parent()) {
    if (holds(*cache, byte, value)) farthest = cache;
  }
  return farthest;
}

// Its lanes took effect in any order, so the request does not say which result stayed.
u64 value_left_by_atomic(const Cache* nearest, const Piece& cell) {
  for (const Cache* cache = nearest; cache != nullptr; cache = cache->parent()) {
    if (const std::byte* const copy = cache->peek(cell)) {
      u64 value = 0;
      std::memcpy(&value, copy, cell.size);
      return value;
    }
  }
  return load_bytes(cell.home, cell.size);
}

}  // namespace

void StaleLoads::see(const WaveQueue& queue, const Request& request, u64 lanes) {
  if (request.region == nullptr) return;
  if (request.overtaken && request.result.count != 0) check_overtakers(queue, request);
  acquit(queue.wave(), request, lanes);
  if (!request.is_load()) {
    return for_each_lane(lanes, [&](unsigned lane) { record(queue.wave(), request, lane); });
  }
  if (!request.region->writable) return;
  const std::vector<Load> loads = loads_of(queue, request, lanes);
  for (const Load& load : loads) check_caches(load, queue.vector_cache());
  check_queues(loads);
}

void StaleLoads::see_scalar_load(const Load& load) {
  if (!load.region.writable) return;
  check_caches(load, load.queue.scalar_cache());
  check_queues({load});
}

void StaleLoads::end_wave(const Wave& wave) {
  for (const Suspect& suspect : suspects_[&wave]) {
    const bool may_be_right = suspect.has_scope && suspect.cause == Cause::order;
    may_be_right ? reports_.keep_as_hint(suspect.finding) : reports_.print(suspect.finding);
  }
  suspects_.erase(&wave);
}

void StaleLoads::record(const Wave& wave, const Request& request, unsigned lane) {
  const std::byte* bytes = request.bytes(lane);
  u64 updated = 0;
  if (request.atomic != nullptr) {
    updated = value_left_by_atomic(wave.queue->vector_cache(), request.piece(lane));
    bytes = reinterpret_cast<const std::byte*>(&updated);
  }
  for (unsigned done = 0; done < request.size;) {
    Piece part{request.addresses[lane] + done, nullptr, 0, 0};
    part.size = std::min(request.size - done, line_size - part.offset());
    Line& line = lines_[part.line()];
    std::memcpy(&line.bytes[part.offset()], bytes + done, part.size);
    for (Store& store : line.stores) store.mask &= ~part.mask();
    std::erase_if(line.stores, [](const Store& store) { return store.mask == 0; });
    if (line.stores.empty() || line.stores.back().wave != wave.serial ||
        line.stores.back().site.instruction != request.instruction) {
      line.stores.push_back(
          {Site(wave, *request.instruction), wave.device, wave.serial, request.size, 0});
    }
    line.stores.back().mask |= part.mask();
    done += part.size;
  }
}

// Compilers begin a compare-and-swap loop with a plain load.
void StaleLoads::acquit(const Wave& wave, const Request& retry, u64 lanes) {
  std::erase_if(suspects_[&wave], [&](const Suspect& suspect) {
    if (retry.atomic == nullptr && !(retry.is_load() && suspect.has_scope)) return false;
    bool is_retried = false;
    for_each_lane(lanes, [&](unsigned lane) {
      is_retried |= suspect.address - retry.addresses[lane] < retry.size;
    });
    return is_retried;
  });
}

std::pair<const StaleLoads::Store*, std::byte> StaleLoads::last_store(u64 address) const {
  const unsigned offset = address % line_size;
  const auto found = lines_.find(address - offset);
  if (found == lines_.end()) return {};
  for (const Store& store : found->second.stores) {
    if ((store.mask >> offset & 1) != 0) return {&store, found->second.bytes[offset]};
  }
  return {};
}

StaleLoads::Value StaleLoads::value_after(const Store& store, const Load& load) const {
  Value value{};
  for (unsigned offset = 0; offset < load.piece.size; ++offset) {
    const auto [last, stored] = last_store(load.piece.address + offset);
    const bool is_it = last != nullptr && last->site.instruction == store.site.instruction;
    value[offset] = is_it ? stored : load.bytes[offset];
  }
  return value;
}

void StaleLoads::check_caches(const Load& load, const Cache* nearest) {
  const Piece& piece = load.piece;
  for (unsigned offset = 0; offset < piece.size; ++offset) {
    const Piece byte{piece.address + offset, piece.home + offset, 1, piece.levels};
    const std::byte loaded = load.bytes[offset];
    const std::byte in_memory{hipsim::load<u8>(byte.home)};
    const auto [store, stored] = last_store(byte.address);
    if (loaded == in_memory && (store == nullptr || loaded == stored)) continue;

    const Cache* const dirty =
        store ? find_dirty(load.queue.memory().caches(store->device), byte, stored) : nullptr;
    // If nothing has the store's value any more, the host may have stored after it.
    const bool is_newest = store != nullptr && (dirty != nullptr || stored == in_memory);
    if (is_newest && loaded == stored) continue;
    const Cache* const source = farthest_with(nearest, byte, loaded);
    std::string why;
    if (dirty != nullptr && !is_on_path(nearest, dirty)) {
      why = join("nothing has written back its ", dirty->level().name);
    } else if (source != nullptr) {
      why = join("the load's ", source->level().name, " still has the old value");
    } else {
      continue;
    }
    if (is_newest) {
      return suspect(load, store->site, store->size, value_after(*store, load), Cause::cache, why);
    }
    if (loaded == in_memory || source->is_dirty(byte)) continue;
    if (store != nullptr && !load.region.host_visible()) continue;
    Value value{};
    copy_bytes(value.data(), piece.home, piece.size);
    return suspect(load, {}, piece.size, value, Cause::cache, why);
  }
}

// A store that is merely late could as well have been issued later. One that was overtaken cannot.
void StaleLoads::check_queues(const std::vector<Load>& loads) {
  const WaveQueue& own = loads.front().queue;
  for (const auto& queue : own.memory().queues()) {
    for (const Request& store : queue->requests()) {
      if (queue.get() == &own || store.region != &loads.front().region) continue;
      if (store.atomic != nullptr || store.is_load()) continue;
      if (!store.overtaken && store.passed_at == 0) continue;
      for (const Load& load : loads) {
        const Piece& piece = load.piece;
        if (piece.address >= store.end || piece.address + piece.size <= store.lowest) continue;
        Value value{};
        std::memcpy(value.data(), load.bytes, piece.size);
        for_each_lane(store.pending, [&](unsigned lane) {
          for (unsigned byte = 0; byte < store.size; ++byte) {
            const u64 offset = store.addresses[lane] + byte - piece.address;
            if (offset < piece.size) value[offset] = store.bytes(lane)[byte];
          }
        });
        suspect(load, Site(queue->wave(), *store.instruction), store.size, value, Cause::order,
                store.overtaken
                    ? "it is still in its wave's queue, where a later access overtook it"
                    : "its wave went on to a barrier without waiting for it");
      }
    }
  }
}

void StaleLoads::check_overtakers(const WaveQueue& queue, const Request& late) {
  // Once the wave has signalled to others, they may store to what it had loaded before.
  if (late.passed_at != 0) return;
  bool is_later = false;
  for (const Request& request : queue.requests()) {
    if (is_later && request.is_load() && request.region != nullptr) {
      for (const Load& load : loads_of(queue, request, request.lanes & ~request.pending)) {
        for (unsigned offset = 0; offset < load.piece.size; ++offset) {
          const auto [store, stored] = last_store(load.piece.address + offset);
          if (!store || store->wave == queue.wave().serial || stored == load.bytes[offset])
            continue;
          suspect(load, store->site, store->size, value_after(*store, load), Cause::order,
                  join("the load overtook '", late.instruction->decoded->text, "'"));
          break;
        }
      }
    }
    is_later |= &request == &late;
  }
}

void StaleLoads::suspect(const Load& load, const Site& store, unsigned store_size,
                         const Value& missed, Cause cause, const std::string& why) {
  const unsigned size = load.piece.size;
  const auto differs = static_cast<unsigned>(
      std::mismatch(load.bytes, load.bytes + size, missed.begin()).first - load.bytes);
  if (differs == size) return;
  const Site site(load.queue.wave(), load.instruction);
  std::vector<Suspect>& suspects = suspects_[&load.queue.wave()];
  for (const Suspect& other : suspects) {
    if (other.finding.is_of(site, store) && other.cause == cause) return;
  }
  // Of a wide access, the report shows the part that has the first stale byte.
  const unsigned width = std::min({size, store_size, 8U});
  const unsigned first = differs / width * width;
  const auto shown = [&](const std::byte* bytes) {
    u64 value = 0;
    std::memcpy(&value, bytes + first, std::min(width, size - first));
    return hex(value);
  };
  const Finding finding{join("a load from ", hex(load.piece.address + first),
                             " returned the stale value ", shown(load.bytes)),
                        site,
                        join("It missed ", store.instruction ? "this" : "the host's", " store of ",
                             shown(missed.data()), ": ", why),
                        store};
  suspects.push_back({finding, load.piece.address + differs, load.has_scope, cause});
}

}  // namespace hipsim::weak
