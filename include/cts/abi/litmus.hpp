// What the built litmus kernels find in their locations, and what they report.
#pragma once

#include <cstdint>

#include "cts/abi/litmus_kernels.hpp"

namespace cts::litmus {

// One byte over and over, so that a memset resets the locations.
inline constexpr unsigned char initial_byte = 0x55;
inline constexpr Word initial_word = 0x55555555;

// What one thread says of one instance.
struct Report {
  enum Status : std::uint8_t { never_ran, void_write, alone, met };
  static constexpr unsigned garbage = 6;  // a value that nobody wrote
  static constexpr unsigned unread = 7;

  static constexpr std::uint8_t pack(unsigned status, unsigned first, unsigned second) {
    return status << 6 | second << 3 | first;
  }
  static constexpr std::uint8_t without_meeting(std::uint8_t report) {
    return status(report) == met ? pack(alone, value(report, 0), value(report, 1)) : report;
  }
  static constexpr unsigned status(std::uint8_t report) { return report >> 6; }
  static constexpr unsigned value(std::uint8_t report, unsigned event) {
    return report >> 3 * event & 7;
  }
};

constexpr unsigned decode(Word word, const Word (&values)[3]) {
  if (word == values[0]) return 0;
  if (word == values[1]) return 1;
  return word == values[2] ? 2 : Report::garbage;
}

// What each word of a payload is set to. Never initial_word.
constexpr Word payload_of(unsigned instance) { return instance; }

}  // namespace cts::litmus
