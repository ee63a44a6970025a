// A plan says what every thread does; an observation is what came of it. No HIP in either.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cts/abi/values.hpp"
#include "cts/catalog/device.hpp"
#include "topics/values/case.hpp"

namespace cts::values {

// An index into a plan's steps and an observation's results.
using Slot = std::uint32_t;

struct Position {
  unsigned participant;
  unsigned round;
  unsigned thread;
};

// Every participant, be it a kernel or the host, has the same grid. Its slots are a row of threads
// for each round, and one more row for the threads' signatures.
struct Layout {
  unsigned participants = 1;
  unsigned rounds = 1;
  unsigned blocks = 1;
  unsigned block_size = 1;
  unsigned wave_size = 1;
  unsigned cluster_size = 1;

  unsigned threads() const { return blocks * block_size; }
  unsigned waves_per_block() const { return (block_size + wave_size - 1) / wave_size; }
  unsigned shared_bytes() const { return block_size * shared_bytes_per_thread; }
  Slot slots_each() const { return (rounds + 1) * threads(); }
  Slot slot_at(Position at) const {
    return at.participant * slots_each() + at.round * threads() + at.thread;
  }
  Position position_of(Slot slot) const {
    return {slot / slots_each(), slot % slots_each() / threads(), slot % threads()};
  }
};

struct Cell {
  std::uint32_t offset = 0;  // in the image
  bool in_shared = false;
  Bits initial = 0;
  std::uint32_t first_member = 0;
  std::uint32_t member_count = 0;
};

// The cells and the guard bytes between them, after the mirror of shared memory if there is one.
using Image = std::vector<unsigned char>;

// The blocks of one launch.
using Slice = std::vector<unsigned>;

struct Plan {
  KernelSpec kernel;
  Layout layout;
  std::vector<Step> steps = {};
  std::vector<Cell> cells = {};
  std::vector<Slot> members = {};  // the active steps, by cell and then by round
  Image image = {};
  std::vector<Slice> slices = {};  // launched one after another; if there are none, all at once

  std::span<const Slot> members_of(const Cell& cell) const {
    return std::span(members).subspan(cell.first_member, cell.member_count);
  }
};

struct Observation {
  std::vector<Result> results;
  Image image;
};

Bits read_cell(const Image& image, const Cell& cell, Type type);
void write_cell(Image& image, const Cell& cell, Type type, Bits value);

// The same case, device and seed always give the same plan.
Plan make_plan(const Case& test_case, const Device& device, std::uint64_t seed);

}  // namespace cts::values
