// A case's data derives from the run's seed and its own name, so that filters do not change it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cts {

// FNV-1a and then SplitMix64's finalizer. Unlike std::hash, it is the same on every machine.
inline std::uint64_t derive_seed(std::uint64_t seed, std::string_view name) {
  seed ^= 0xcbf29ce484222325;
  for (const unsigned char byte : name) seed = (seed * 0x100000001b3) ^ byte;
  seed = (seed ^ (seed >> 30)) * 0xbf58476d1ce4e5b9;
  seed = (seed ^ (seed >> 27)) * 0x94d049bb133111eb;
  return seed ^ (seed >> 31);
}

// Each iteration is a run with a seed of its own, so that a replay can start right there.
inline std::uint64_t seed_of_iteration(std::uint64_t run_seed, std::uint64_t iteration) {
  return iteration == 0 ? run_seed : derive_seed(run_seed, std::to_string(iteration));
}

inline std::uint64_t seed_of_case(std::uint64_t run_seed, std::string_view test,
                                  std::string_view name) {
  return derive_seed(derive_seed(run_seed, test), name);
}

}  // namespace cts
