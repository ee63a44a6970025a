// A workload's inputs and memory, and what correct atomics make of them. No HIP in any of it.
#pragma once

#include <cstring>
#include <string_view>

#include "cases.hpp"
#include "cts/catalog/device.hpp"
#include "cts/runner/outcome.hpp"

namespace cts::collective {

using Image = std::vector<unsigned char>;

struct Extents {
  unsigned rounds;
  unsigned blocks;
  unsigned block_size;
  unsigned block_height = 1;

  unsigned threads() const { return blocks * block_size; }
};

// An array in an image. A row is one round's share, or one block's share of that.
struct Array {
  std::string_view item = {};  // what a failure calls an element
  std::size_t element_bytes = 0;
  unsigned rounds = 0;  // zero where the array has no such index
  unsigned blocks = 0;
  std::size_t row_length = 0;
  std::size_t offset = 0;

  std::size_t size() const { return row_length * std::max(rounds, 1U) * std::max(blocks, 1U); }
  std::size_t end() const { return offset + size() * element_bytes; }

  Bits get(const Image& image, std::size_t index) const {
    Bits value = 0;
    copy(&value, &image[offset + index * element_bytes]);
    return value;
  }
  void set(Image& image, std::size_t index, Bits value) const {
    copy(&image[offset + index * element_bytes], &value);
  }

 private:
  // A length that the compiler knows makes a large grid's reference several times faster.
  void copy(void* to, const void* from) const {
    element_bytes == 8 ? std::memcpy(to, from, 8) : std::memcpy(to, from, 4);
  }
};

// The arrays are those of Arguments. One that the workload does not use is empty.
struct Plan {
  Workload workload;
  Type type;
  Extents extents;
  unsigned shared_cells = 0;
  Array inputs = {};
  Image input_image = {};
  Array leaders = {};
  Array outputs = {};
  Array partials = {};
  Array totals = {};
  Array tickets = {};
  Array shared_guards = {};
  Array signatures = {};
  Image image = {};  // all but the inputs, with guard bytes around each

  Bits input(std::size_t index) const { return inputs.get(input_image, index); }
  std::uint64_t operations() const { return inputs.size(); }
};

Extents extents_of(const Case& test_case, const Device& device);

Plan make_plan(Workload workload, Type type, Extents extents, std::uint64_t seed);

// The image that a correct kernel leaves. Compaction may hand out its places in any order, so
// those in `seen` are taken as long as they are possible.
Image reference(const Plan& plan, const Image& seen);

Outcome judge(const Plan& plan, const Image& seen);

}  // namespace cts::collective
