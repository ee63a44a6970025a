// What the kernel of a LISA test needs to know of that test, and what it reports.
#pragma once

#include "cts/abi/litmus_launch.hpp"

namespace cts::litmus::lisa {

// The av builtins move 16 bytes.
inline constexpr unsigned av_words = 4;
// Where all the threads of a test share a block.
inline constexpr unsigned instances_in_a_block = 4 * block_size;

// Arguments::key
enum : unsigned { the_test, the_control };

// The bits of the first word of a thread's report. Its observed registers follow.
enum : Word { ran = 1, met = 2, took_branch = 4, damaged_neighbour = 8 };

constexpr bool has_bit(unsigned bits, unsigned number) { return (bits >> number & 1) != 0; }

struct Shape {
  unsigned locations;
  unsigned words;  // of each location, and of the neighbour behind it
  // A bit for each location.
  unsigned shared;
  unsigned not_atomic;
  unsigned registers;      // the most that any thread reports
  unsigned first_of_wave;  // four bits for each thread: the first thread of its wave

  constexpr unsigned word_of(const Layout& layout, unsigned instance, unsigned location) const {
    return words * layout.word_of(instance, location);
  }
  // The reports are an array of instances for each of these.
  constexpr unsigned report_of(unsigned thread, unsigned word) const {
    return thread * (1 + registers) + word;
  }
};

}  // namespace cts::litmus::lisa
