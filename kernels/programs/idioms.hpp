// Synchronization as libraries write it, but with bounded waits.
#pragma once

#include "common/call.hpp"
#include "cts/abi/idioms.hpp"

namespace cts::programs {

template <bool is_control>
struct Idioms : IdiomArguments {
  static constexpr int relaxed = __ATOMIC_RELAXED;
  static constexpr int acquire = is_control ? relaxed : __ATOMIC_ACQUIRE;
  static constexpr int release = is_control ? relaxed : __ATOMIC_RELEASE;
  static constexpr int acq_rel = is_control ? relaxed : __ATOMIC_ACQ_REL;
  static constexpr int agent = __HIP_MEMORY_SCOPE_AGENT;
  static constexpr unsigned nobody = ~0U;

  unsigned thread;
  unsigned block;
  unsigned blocks;

  template <int order>
  __device__ static void fence() {
    if constexpr (!is_control) {
#ifdef CTS_PLATFORM_NVIDIA
      __threadfence();
#else
      // clang takes no order that depends on a template.
      if (order == __ATOMIC_ACQUIRE) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
      if (order == __ATOMIC_RELEASE) __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
#endif
    }
  }

  template <class Condition>
  __device__ bool wait_until(Condition holds) const {
    for (unsigned left = patience; left != 0; --left) {
      if (holds()) return true;
    }
    return false;
  }

  // One thread calls it, and the whole block gets its result.
  template <class Function>
  __device__ unsigned by_leader(Function function) const {
    __shared__ unsigned result;
    __syncthreads();
    if (thread == 0) result = function();
    __syncthreads();
    return result;
  }

  // This thread's column of a table.
  __device__ unsigned* in_row(unsigned* table, unsigned row) const {
    return &table[row * idiom_threads + thread];
  }

  // Leaves the data's lines in the nearest cache, for an acquire to get rid of. LLVM allows a read
  // to race if its value is thrown away.
  __device__ void warm_cache() const {
    for (unsigned row = 0; row < 2 * blocks; ++row) {
#ifdef CTS_PLATFORM_NVIDIA
      // clang gives every atomic load system scope there, which passes the cache by. ptxas drops a
      // load that nothing depends on.
      unsigned word = 0;
      asm volatile("ld.ca.b32 %0, [%1];" : "=r"(word) : "l"(in_row(data, row)));
      if (word == ~salt) asm volatile("nanosleep.u32 0;");
#else
      asm volatile(
          ""
          :
          : "v"(__hip_atomic_load(in_row(data, row), relaxed, __HIP_MEMORY_SCOPE_WORKGROUP)));
#endif
    }
  }

  __device__ unsigned share_of(unsigned row) const { return salt + thread + row; }

  __device__ unsigned shares_before(unsigned row) const {
    return row * (salt + thread) + row * (row - 1) / 2;
  }

  __device__ Reading read_all_shares() const {
    unsigned sum = 0;
    for (unsigned row = 0; row < blocks; ++row) sum += *in_row(data, row);
    return {Reading::has_read, shares_before(blocks), sum};
  }

  __device__ Reading spin_lock() const {
    const unsigned turn = by_leader([&] {
      const bool locked = wait_until([&] {
        unsigned open = 0;
        return __hip_atomic_compare_exchange_weak(flags, &open, 1U, acquire, relaxed, agent);
      });
      return locked ? __hip_atomic_fetch_add(&flags[64], 1U, relaxed, agent) : nobody;
    });
    if (turn == nobody) return {Reading::gave_up};
    const unsigned found = data[thread]++;
    __syncthreads();
    if (thread == 0) __hip_atomic_store(flags, 0U, release, agent);
    return {Reading::has_read, turn, found};
  }

  __device__ Reading ticket_lock() const {
    unsigned* const serving = &flags[64];
    const unsigned turn = by_leader([&] {
      const unsigned ticket = __hip_atomic_fetch_add(flags, 1U, relaxed, agent);
      const auto is_served = [&] { return __hip_atomic_load(serving, acquire, agent) == ticket; };
      return wait_until(is_served) ? ticket : nobody;
    });
    if (turn == nobody) return {Reading::gave_up};
    const unsigned found = data[thread]++;
    __syncthreads();
    if (thread == 0) __hip_atomic_store(serving, turn + 1, release, agent);
    return {Reading::has_read, turn, found};
  }

  // Each thread of an even block writes, and its twin in the next block reads.
  __device__ Reading seqlock() const {
    constexpr unsigned last = 16;
    unsigned* const version = in_row(flags, block / 2);
    unsigned* const low = in_row(data, block & ~1U);
    unsigned* const high = in_row(data, block | 1U);
    if (block % 2 == 0) {
      for (unsigned next = 2; next <= last; next += 2) {
        __hip_atomic_store(version, next - 1, relaxed, agent);
        fence<release>();
        __hip_atomic_store(low, next, relaxed, agent);
        __hip_atomic_store(high, next << 16, relaxed, agent);
        __hip_atomic_store(version, next, release, agent);
      }
      return {Reading::no_reader};
    }
    Reading reading{Reading::gave_up};
    wait_until([&] {
      const unsigned before = __hip_atomic_load(version, acquire, agent);
      const unsigned both =
          __hip_atomic_load(low, relaxed, agent) + __hip_atomic_load(high, relaxed, agent);
      fence<acquire>();
      if (before % 2 != 0 || __hip_atomic_load(version, relaxed, agent) != before) return false;
      reading = {Reading::has_read, before << 16 | before, both};
      return before == last || reading.found != reading.expected;
    });
    return reading;
  }

  // Likewise, each such pair has a queue of two slots.
  __device__ Reading ring_queue() const {
    unsigned* const pushed = in_row(flags, block & ~1U);
    unsigned* const popped = in_row(flags, block | 1U);
    Reading reading{Reading::no_reader};
    for (unsigned item = 0; item < 6 && reading.found == reading.expected; ++item) {
      unsigned* const slot = in_row(data, (block & ~1U) + item % 2);
      if (block % 2 == 0) {
        if (!wait_until([&] { return item - __hip_atomic_load(popped, acquire, agent) < 2; }))
          break;
        *slot = share_of(item);
        __hip_atomic_store(pushed, item + 1, release, agent);
      } else {
        if (!wait_until([&] { return __hip_atomic_load(pushed, acquire, agent) > item; })) {
          return {Reading::gave_up};
        }
        reading = {Reading::has_read, share_of(item), *slot};
        __hip_atomic_store(popped, item + 1, release, agent);
      }
    }
    return reading;
  }

  // A single-pass scan. A tile publishes its own sum, and then the sum of all up to it.
  __device__ Reading look_back() const {
    enum : unsigned { nothing, aggregate, prefix };
    const unsigned tile =
        by_leader([&] { return __hip_atomic_fetch_add(flags, 1U, relaxed, agent); });
    const auto publish = [&](unsigned status, unsigned sum) {
      *in_row(data, 2 * tile + status - aggregate) = sum;
      __hip_atomic_store(in_row(flags, tile + 1), status, release, agent);
    };
    publish(aggregate, share_of(tile));
    unsigned sum = 0;
    for (unsigned earlier = tile, status = nothing; earlier != 0 && status != prefix; --earlier) {
      const auto has_published = [&] {
        status = __hip_atomic_load(in_row(flags, earlier), acquire, agent);
        return status != nothing;
      };
      if (!wait_until(has_published)) return {Reading::gave_up};
      sum += *in_row(data, 2 * (earlier - 1) + status - aggregate);
    }
    publish(prefix, sum + share_of(tile));
    return {Reading::has_read, shares_before(tile), sum};
  }

  __device__ Reading last_block() const {
    *in_row(data, block) = share_of(block);
    const unsigned done =
        by_leader([&] { return __hip_atomic_fetch_add(flags, 1U, acq_rel, agent); });
    return done == blocks - 1 ? read_all_shares() : Reading{Reading::no_reader};
  }

  // Twice, and the second round overwrites what the first has read.
  __device__ Reading grid_barrier() const {
    unsigned arrivals = 0;
    const auto all_arrive = [&] {
      arrivals += blocks;
      return by_leader([&] {
        fence<release>();
        __hip_atomic_fetch_add(flags, 1U, relaxed, agent);
        const bool met =
            wait_until([&] { return __hip_atomic_load(flags, relaxed, agent) >= arrivals; });
        fence<acquire>();
        return met;
      });
    };
    Reading reading{Reading::has_read};
    const unsigned next = (block + 1) % blocks;
    for (unsigned round = 0; round < 2; ++round) {
      *in_row(data, block) = share_of(block + round * blocks);
      if (!all_arrive()) return {Reading::gave_up};
      reading.expected += share_of(next + round * blocks);
      reading.found += *in_row(data, next);
      if (!all_arrive()) return {Reading::gave_up};
    }
    return reading;
  }

  // Each column is an object that all blocks hold. Whoever lets go last sees what all have done.
  __device__ Reading reference_count() const {
    *in_row(data, block) = share_of(block);
    if (__hip_atomic_fetch_add(&flags[thread], ~0U, release, agent) != 1 - blocks) {
      return {Reading::no_reader};
    }
    fence<acquire>();
    return read_all_shares();
  }

  // All blocks insert the same keys, which collide in pairs. Each key's winner fills in its value.
  __device__ Reading hash_insert() const {
    constexpr unsigned slots = 2 * idiom_threads;
    const unsigned mine = block << 16 | (thread + 1);
    unsigned slot = thread / 2 * 3;
    unsigned entry = 0;
    for (unsigned probes = 0; probes < slots; ++probes, slot = (slot + 1) % slots) {
      entry = 0;
      if (__hip_atomic_compare_exchange_strong(&flags[slot], &entry, mine, relaxed, relaxed,
                                               agent)) {
        entry = mine;
        data[slot] = salt + mine;
        __hip_atomic_store(&flags[slots + slot], 1U, release, agent);
      }
      if ((entry & 0xffff) == thread + 1) break;
    }
    __syncthreads();  // or a wave's losers might wait before its winners have had their turn
    if (!wait_until([&] { return __hip_atomic_load(&flags[slots + slot], acquire, agent) != 0; })) {
      return {Reading::gave_up};
    }
    return {Reading::has_read, salt + entry, data[slot]};
  }

  // A trip begins by opening the lock that the trip before has taken.
  __device__ Reading lock_in_loop() const {
    Reading reading{Reading::has_read};
    _Pragma("nounroll") for (unsigned trip = 0; trip <= 3; ++trip) {
      __syncthreads();
      if (thread == 0 && trip != 0) __hip_atomic_store(flags, 0U, release, agent);
      if (trip == 3) break;
      const unsigned turn = by_leader([&] {
        const auto takes = [&] { return __hip_atomic_exchange(flags, 1U, acquire, agent) == 0; };
        return wait_until(takes) ? __hip_atomic_fetch_add(&flags[64], 1U, relaxed, agent) : nobody;
      });
      if (turn == nobody) return {Reading::gave_up};
      reading.expected += turn;
      reading.found += data[thread]++;
    }
    return reading;
  }

  // A trip of the producer publishes what the trip before has written. Each item has a slot of its
  // own, so the producer never waits.
  template <int scope>
  __device__ Reading pass_items(bool produces, unsigned* count, unsigned* slots, size_t stride,
                                unsigned item_base) const {
    constexpr unsigned items = 4;
    if (produces) {
      _Pragma("nounroll") for (unsigned item = 0; item < items; ++item) {
        __hip_atomic_store(count, item, release, scope);
        slots[item * stride] = item_base + item;
      }
      __hip_atomic_store(count, items, release, scope);
      return {Reading::no_reader};
    }
    Reading reading{Reading::has_read};
    _Pragma("nounroll") for (unsigned item = 0; item < items; ++item) {
      if (!wait_until([&] { return __hip_atomic_load(count, acquire, scope) > item; })) {
        return {Reading::gave_up};
      }
      reading.expected += item_base + item;
      reading.found += slots[item * stride];
    }
    return reading;
  }

  // From each thread of an even block to its twin in the next.
  __device__ Reading pipeline() const {
    return pass_items<agent>(block % 2 == 0, in_row(flags, block / 2), in_row(data, block / 2 * 4),
                             idiom_threads, share_of(0));
  }

  // From one half of a block to the other, through shared memory with a flag in global memory.
  __device__ Reading shared_pipeline() const {
    constexpr unsigned half = idiom_threads / 2;
    __shared__ unsigned slots[4 * half];
    const unsigned column = thread % half;
    return pass_items<__HIP_MEMORY_SCOPE_WORKGROUP>(
        thread < half, &flags[block * idiom_threads + column], &slots[column], half, salt + column);
  }

  // The step that halves the sums comes after the barrier, and ends the trip.
  __device__ Reading tree_reduction() const {
    __shared__ unsigned sums[2][idiom_threads];
    unsigned sum = 0;
    _Pragma("nounroll") for (unsigned step = 0; 1U << step <= 2 * idiom_threads; ++step) {
      if (!is_control) __syncthreads();
      const unsigned other = sums[step % 2][(thread ^ idiom_threads >> step) % idiom_threads];
      sum = step == 0 ? salt + thread : 1U << step <= idiom_threads ? sum + other : sum;
      sums[~step % 2][thread] = sum;
    }
    return {Reading::has_read, idiom_threads * salt + idiom_threads * (idiom_threads - 1) / 2, sum};
  }
};

}  // namespace cts::programs
