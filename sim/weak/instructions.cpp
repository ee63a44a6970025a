// Turns memory instructions into requests, and gives waits and cache operations their effect.
#include "weak/weak_memory.hpp"

namespace hipsim::weak {
namespace {

// One load in so many misses every cache, so that a spin on a stale line ends.
constexpr unsigned loads_per_eviction = 32;

unsigned depth_of_load(unsigned depth, WaveQueue& queue) {
  return queue.memory().random().one_in(loads_per_eviction) ? memory_depth : depth;
}

// Adds a request with no operation and no lanes to the list.
Request& add_request(WaveQueue::Requests& list, Wave& wave, Counter counter) {
  WaveQueue::Requests& spare = wave.queue->memory().spare;
  if (spare.empty()) spare.emplace_back();
  list.splice(list.end(), spare, spare.begin());
  Request& request = list.back();
  static_cast<RequestHeader&>(request) = {.instruction = wave.instruction,
                                          .ticket = wave.counters.last(counter)};
  return request;
}

// Each lane has its own scratch, at the same addresses.
bool is_uniform(const Addresses& addresses, const Wave& wave) {
  const u64 lanes = wave.exec();
  if (lanes == 0) return false;
  const u64 first = addresses[std::countr_zero(lanes)];
  u64 difference = 0;
  for (u64 lane = 0; lane < wave.size; ++lane) {
    difference |= (addresses[lane] ^ first) & -(lanes >> lane & 1);
  }
  return difference == 0 && !in_scratch(first);
}

// A load, store or atomic of the vector unit.
struct VectorAccess {
  // One of these two is null.
  std::shared_ptr<const TransferStep> transfer;
  std::shared_ptr<const AtomicStep> atomic;
  Counter counter;
  Registers result;
  unsigned depth;

  // One request for each allocation that the lanes reach, with LDS and scratch as two more.
  void add_requests(WaveQueue::Requests& list, Wave& wave, const TransferStep::Part* part) const {
    const Addressing& addressing = transfer ? transfer->addressing : atomic->addressing;
    const unsigned size = transfer ? transfer->size : 4 * atomic->operation->words();
    const bool loads = transfer && !transfer->stores;
    Addresses addresses;
    addressing.compute(wave, transfer ? part->offset : atomic->offset, addresses);
    Locator locator(wave, addressing.segment, size, !loads);
    // Where all lanes transfer the same bytes, the last can do it for all.
    const bool uniform = transfer && is_uniform(addresses, wave);
    for (u64 left = uniform ? std::bit_floor(wave.exec()) : wave.exec(); left != 0;
         left &= ~list.back().lanes) {
      const auto first = static_cast<unsigned>(std::countr_zero(left));
      locator.locate(first, addresses[first]);
      const Region* const region = locator.region();
      const bool in_lds = region == nullptr && !in_scratch(addresses[first]);
      Request& request = add_request(list, wave, in_lds ? lds_counter : counter);
      request.result = result;
      request.transfer = transfer.get();
      request.part = part;
      request.atomic = atomic.get();
      if (loads && transfer->to_lds) request.lds_target = transfer->lds_target(wave);
      request.region = region;
      request.in_lds = in_lds;
      request.has_scope = depth != 0;
      request.size = size;
      request.sharing_lanes = uniform ? wave.exec() : 0;
      request.depth = loads ? depth_of_load(depth, *wave.queue) : depth;
      if (region != nullptr) request.levels = wave.queue->memory().levels_for(*region, wave.device);
      if (atomic) request.rules = AtomicRules(*atomic, wave, region);
      for_each_lane(left, [&](unsigned lane) {
        const u64 address = addresses[lane];
        if (!locator.is_at_hand(address)) return;
        if (atomic) expect_aligned(lane, address, size);
        request.lanes |= u64{1} << lane;
        request.addresses[lane] = address;
        request.homes[lane] = locator.locate(lane, address);
        request.lowest = std::min(request.lowest, address);
        request.end = std::max(request.end, address + size);
      });
      request.pending = request.lanes;
      request.read_operands(wave);
    }
  }

  void operator()(Wave& wave) const {
    if (result.count != 0) wave.queue->complete_loads_into(result);
    // All are made before any is issued, since a load may overwrite its own address.
    WaveQueue::Requests list;
    if (atomic) add_requests(list, wave, nullptr);
    for (unsigned part = 0; transfer && part < transfer->part_count; ++part) {
      add_requests(list, wave, &transfer->parts[part]);
    }
    while (!list.empty()) wave.queue->issue(list);
    --wave.turn;
  }
};

// It takes effect at its issue: only stale lines, and not lateness, can make a scalar load wrong.
Action scalar_load(const ScalarLoadStep& step, unsigned depth) {
  return [=](Wave& wave) {
    WaveQueue& queue = *wave.queue;
    const auto [address, home, region] = step.locate(wave);
    const Piece piece{address, home, step.size, queue.memory().levels_for(*region, wave.device)};
    alignas(8) std::array<std::byte, 64> bytes;
    transfer_bytes(queue.scalar_cache(), piece, depth_of_load(depth, queue), false, &bytes);
    if (auto& explainer = queue.memory().explainer) {
      explainer->see_scalar_load(
          {queue, *wave.instruction, *region, piece, bytes.data(), depth != 0});
    }
    step.deliver(wave, bytes.data());
  };
}

// The sequences have no wait after an invalidate, so it has to take effect at its issue.
void invalidate(Cache* nearest, Levels levels) {
  for (Cache* cache = nearest; cache && cache->depth() < levels.end; cache = cache->parent()) {
    if (cache->depth() >= levels.first) {
      cache->invalidate();
    } else {
      // It gets the last copy of what the next level is about to lose.
      cache->fill_from_parent();
    }
  }
}

Action cache_action(CacheOperation operation, std::optional<Counter> counter) {
  return [=](Wave& wave) {
    if (operation.written_back.end != 0) {
      WaveQueue::Requests list;
      Request& request = add_request(list, wave, counter.value());
      request.written_back = operation.written_back;
      request.pending = 1;
      wave.queue->issue(list);
    }
    invalidate(wave.queue->vector_cache(), operation.invalidated);
    --wave.turn;
  };
}

// For scratch accesses and the like, which nobody else can see.
Action at_once(Action sequential, Registers result) {
  if (result.count == 0) return sequential;
  return [sequential = std::move(sequential), result](Wave& wave) {
    if (!wave.queue->requests().empty()) wave.queue->complete_loads_into(result);
    sequential(wave);
  };
}

// The wave comes back to this instruction until its queue lets it go on.
Action after_wait(Action action, bool all) {
  return [action = std::move(action), all](Wave& wave) {
    if (wave.queue->wait(all)) return action(wave);
    wave.pc = wave.instruction->address;
  };
}

// From gfx12 on, a barrier's signal and its wait are two instructions.
Action barrier_action(Action sequential, bool signals, bool waits) {
  return [sequential = std::move(sequential), signals, waits](Wave& wave) {
    if (signals) wave.queue->before_signal();
    if (auto& explainer = wave.queue->memory().explainer) {
      explainer->see_barrier(*wave.queue, signals, waits);
    }
    sequential(wave);
  };
}

}  // namespace

Action weaken(Action sequential, const std::string& text, const Usage& usage,
              const Architecture& architecture) {
  const Generation& generation = generation_of(architecture);
  const Syntax syntax(text);
  const std::string& name = syntax.mnemonic;
  const auto depth = [&](AccessKind kind) { return generation.depth(syntax, kind); };
  const Counter counter = usage.counter().value_or(load_counter);

  if (const auto* const step = sequential.target<AtomicStep>()) {
    return VectorAccess{{},
                        std::make_shared<AtomicStep>(*step),
                        counter,
                        usage.result(),
                        depth(AccessKind::atomic)};
  }
  if (const auto* const step = sequential.target<TransferStep>()) {
    const AccessKind kind = step->stores ? AccessKind::store : AccessKind::load;
    const VectorAccess queued{
        std::make_shared<TransferStep>(*step), {}, counter, usage.result(), depth(kind)};
    return [queued, direct = at_once(sequential, usage.result())](Wave& wave) {
      queued.transfer->addressing.is_private(wave) ? direct(wave) : queued(wave);
    };
  }
  if (const auto* const step = sequential.target<ScalarLoadStep>()) {
    return scalar_load(*step, syntax.modifiers.contains("glc") ? 1 : depth(AccessKind::load));
  }
  if (usage.is_wait() || name == "s_endpgm") return after_wait(sequential, !usage.is_wait());
  if (name == "s_dcache_inv") return [](Wave& wave) { wave.queue->scalar_cache()->invalidate(); };
  if (const CacheOperation operation = generation.cache_operation(syntax);
      operation.written_back.end != 0 || operation.invalidated.end != 0) {
    return cache_action(operation, usage.counter());
  }
  if (name == "s_barrier" || name.starts_with("s_barrier_")) {
    return barrier_action(std::move(sequential), name != "s_barrier_wait",
                          !name.starts_with("s_barrier_signal"));
  }
  return at_once(std::move(sequential), usage.result());
}

}  // namespace hipsim::weak
