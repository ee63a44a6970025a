// HIP's barriers, as the only thing that orders a write before a read.
#pragma once

#include "common/platform.hpp"
#include "cts/abi/idioms.hpp"

#ifndef CTS_PLATFORM_NVIDIA
#include <hip/hip_cooperative_groups.h>
#endif
#if __has_include(<gpuintrin.h>) && defined(__HIP_DEVICE_COMPILE__)
#include <gpuintrin.h>
#define CTS_HAS_GPUINTRIN
#endif

#ifndef CTS_PLATFORM_NVIDIA
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" __device__ unsigned __ockl_grid_bar_arrive();
extern "C" __device__ void __ockl_grid_bar_wait(unsigned token);
// NOLINTEND(bugprone-reserved-identifier)
#endif

namespace cts::programs {

template <bool is_control, bool is_looped>
struct Barriers : IdiomArguments {
  unsigned thread;
  unsigned block;

  // Double buffering, with one barrier a trip. A trip ends in the stores that the next one's
  // barrier has to wait for.
  template <class Sync>
  __device__ Reading trade_in_loop(unsigned apart, Sync sync) const {
    __shared__ unsigned shared[2][idiom_threads];
    const unsigned me = block * idiom_threads + thread;
    Reading reading{Reading::has_read};
    _Pragma("nounroll") for (unsigned turn = 0; turn < 4; ++turn) {
      if (!is_control) reading.found += sync(turn);
      unsigned found = data[2 * (me ^ apart) + turn % 2];
      found += apart < idiom_threads ? shared[turn % 2][thread ^ apart] : found;
      reading.expected += turn == 0 ? 0 : 2 * (salt + 4 * (me ^ apart) + turn - 1);
      reading.found += turn == 0 ? 0 : found;
      data[2 * me + ~turn % 2] = shared[~turn % 2][thread] = salt + 4 * me + turn;
    }
    return reading;
  }

  // Twice, each thread writes to global and shared memory, and reads what another wrote. Their
  // numbers differ in the bits `apart`. `sync` returns by how much its own result is wrong.
  template <class Sync>
  __device__ Reading trade(unsigned apart, Sync sync) const {
    if (is_looped) return trade_in_loop(apart, sync);
    __shared__ unsigned shared[idiom_threads];
    const unsigned me = block * idiom_threads + thread;
    Reading reading{Reading::has_read};
    for (unsigned turn = 0; turn < 4; ++turn) {
      if (turn % 2 == 0) {
        data[me] = shared[thread] = salt + 4 * me + turn;
      } else {
        reading.expected += 2 * (salt + 4 * (me ^ apart) + turn - 1);
        reading.found += data[me ^ apart];
        reading.found += apart < idiom_threads ? shared[thread ^ apart] : data[me ^ apart];
      }
      if (!is_control) reading.found += sync(turn);
    }
    return reading;
  }

  // A thread of each wave in turn, and last of all none.
  __device__ static unsigned odd_one(unsigned turn) { return 63 * turn; }

  __device__ Reading syncthreads() const {
    return trade(64, [](unsigned /*turn*/) { return __syncthreads(), 0; });
  }

  __device__ Reading syncthreads_count() const {
    return trade(64, [&](unsigned turn) {
      const unsigned count = turn * idiom_threads / 3;
      return __syncthreads_count(thread < count ? 1 + (int)thread : 0) - count;
    });
  }

  __device__ Reading syncthreads_and() const {
    return trade(64, [&](unsigned turn) {
      return (__syncthreads_and(int(thread - odd_one(turn))) != 0) != (turn == 3);
    });
  }

  __device__ Reading syncthreads_or() const {
    return trade(64, [&](unsigned turn) {
      return (__syncthreads_or(thread == odd_one(turn) ? 2 : 0) != 0) == (turn == 3);
    });
  }

  __device__ Reading syncwarp() const {
#if defined(CTS_PLATFORM_NVIDIA) || HIP_VERSION_MAJOR >= 7
    return trade(31, [](unsigned /*turn*/) { return __syncwarp(), 0; });
#else
    return {Reading::unavailable};
#endif
  }

  __device__ Reading gpu_sync_threads() const {
#if defined(CTS_HAS_GPUINTRIN)
    return trade(64, [](unsigned /*turn*/) { return __gpu_sync_threads(), 0; });
#else
    return {Reading::unavailable};
#endif
  }

  // Exactly one wave is the first, even in a block that has only one. The hardware then leaves the
  // flag for the result as it finds it, so this clears it.
  __device__ Reading first_to_signal() const {
#if __has_builtin(__builtin_amdgcn_s_barrier_signal_isfirst) && defined(__GFX12__)
    return trade(blockDim.x / 2, [&](unsigned turn) {
      unsigned* const firsts = &flags[4 * block + turn];
      __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
      asm volatile("s_cmp_eq_u32 0, 1" ::: "scc");
      const bool is_first = __builtin_amdgcn_s_barrier_signal_isfirst(-1);
      __builtin_amdgcn_s_barrier_wait(-1);
      __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
      if (is_first && thread % warpSize == 0) atomicAdd(firsts, 1);
      __syncthreads();
      return atomicAdd(firsts, 0) - 1;
    });
#else
    return {Reading::unavailable};
#endif
  }

#ifndef CTS_PLATFORM_NVIDIA

  __device__ Reading tile_sync() const {
    using namespace cooperative_groups;
    const auto tile = tiled_partition<16>(this_thread_block());
    return trade(15, [&](unsigned /*turn*/) { return tile.sync(), 0; });
  }

  __device__ Reading coalesced_sync() const {
    using namespace cooperative_groups;
    return trade(31, [](unsigned /*turn*/) { return coalesced_threads().sync(), 0; });
  }

  __device__ Reading block_sync() const {
    using namespace cooperative_groups;
    return trade(64, [](unsigned /*turn*/) { return this_thread_block().sync(), 0; });
  }

  // The one wait that is not bounded: a cooperative launch promises that all blocks run.
  __device__ Reading grid_sync() const {
    using namespace cooperative_groups;
    return trade(idiom_threads | 64, [](unsigned /*turn*/) { return this_grid().sync(), 0; });
  }

  // The two halves of that. ROCm 7.2 has them in its device library, and not yet in HIP's header.
  __device__ Reading grid_arrive_and_wait() const {
    const auto split = [](const auto& grid) {
      if constexpr (requires { grid.barrier_arrive(); }) {
        grid.barrier_wait(grid.barrier_arrive());
      } else {
        __ockl_grid_bar_wait(__ockl_grid_bar_arrive());
      }
    };
    if (HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR < 702 || __clang_major__ < 22) {
      return {Reading::unavailable};
    }
    return trade(idiom_threads | 64,
                 [&](unsigned /*turn*/) { return split(cooperative_groups::this_grid()), 0; });
  }

#endif
};

}  // namespace cts::programs
