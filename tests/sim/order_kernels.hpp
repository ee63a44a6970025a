// Kernels whose results depend on the order of memory accesses.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common.hpp"

// Passes payloads from thread to thread, and counts those that arrive stale. Both arrays start as
// zeros, and have a word for each thread of the grid.
struct HandOff {
  const char* name;
  void (*kernel)(u32* payloads, u32* flags, u32* stale);
  // By the memory model, or else by a bug that this compiler has on this architecture. Empty
  // where another of its bugs may or may not show.
  std::optional<bool> is_wrong;
  void (*prepare)() = nullptr;
};

constexpr u32 hand_off_blocks = 24;
constexpr u32 hand_off_threads = 128;

std::vector<HandOff> hand_offs(const std::string& architecture);
// The same, compiled with -mcumode and -mtgsplit, of which each architecture has one.
std::vector<HandOff> hand_offs_in_other_mode(const std::string& architecture);

// One thread of each block adds one to the count, under a lock.
KERNEL void count_under_lock(u32* lock, u32* count);
KERNEL void count_under_relaxed_lock(u32* lock, u32* count);
KERNEL void count_under_workgroup_lock(u32* lock, u32* count);
KERNEL void count_without_lock(u32* count);

// Block 0 spins with plain loads on a word that block 1 sets with a plain store, and answers.
KERNEL void spin_without_atomics(u32* words);
