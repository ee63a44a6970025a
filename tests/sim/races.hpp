// Kernels for --explain. In races.hip, a comment names each line that it should blame.
#pragma once

#include <string>
#include <vector>

#include "common.hpp"

// Each kernel gets this many words of zeros.
constexpr u32 race_words = 4096;
constexpr u32 race_blocks = 8;
constexpr u32 race_threads = 256;

struct Race {
  std::string name;
  void (*wrong)(u32* words);
  void (*right)(u32* words);
};

std::vector<Race> races_in_global_memory(const std::string& architecture);
std::vector<Race> races_in_lds(const std::string& architecture);
// They have no wrong twin.
std::vector<Race> harmless_races();

// Its flag and its payload are both relaxed atomics.
KERNEL void hand_off_relaxed(u32* words);
// Goes out of bounds after a stale load.
KERNEL void crash_on_stale_value(u32* words);
