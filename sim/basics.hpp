// Integer types, messages, failure and randomness, for every part of hipsim.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hipsim {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

constexpr u64 low_bits(unsigned count) { return count < 64 ? (u64{1} << count) - 1 : ~u64{0}; }

constexpr u64 bit_field(u64 value, unsigned first, unsigned count) {
  return (value >> first) & low_bits(count);
}

constexpr i64 sign_extend(u64 value, unsigned bits) {
  return bits == 0 ? 0 : static_cast<i64>(value << (64 - bits)) >> (64 - bits);
}

constexpr u64 round_up(u64 value, u64 step) { return (value + step - 1) / step * step; }

template <class... Parts>
std::string join(const Parts&... parts) {
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str();
}

inline std::string hex(u64 value) { return join("0x", std::hex, value); }

std::vector<std::string> split(std::string_view text, char separator);

// Replaces the first `from` in `text`, and says whether there was one.
bool replace(std::string& text, std::string_view from, std::string_view to);

// Returns the name as it is if it is not a mangled one.
std::string demangle(std::string_view name);

// The program, or its compiler, did something that hipsim does not allow.
class Refusal : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// hipsim cannot go on, though the program may be right. Any exception but a Refusal means the same.
class Limit : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

bool is_limit(const std::exception& error);

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(const Parts&... parts) {
  throw Refusal(join(parts...));
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void give_up(const Parts&... parts) {
  throw Limit(join(parts...));
}

// Throws an error of the same kind as `cause`, to add where that happened.
template <class... Parts>
[[noreturn]] void rethrow_as(const std::exception& cause, const Parts&... parts) {
  if (is_limit(cause)) give_up(parts...);
  refuse(parts...);
}

void warn(std::string_view message);

// Prints the error and aborts, as ROCm's runtime does on a memory fault.
[[noreturn]] void stop(const std::exception& error);

// SplitMix64. The standard distributions differ between libraries, and a seed must not.
class Random {
 public:
  explicit Random(u64 seed) : state_(seed) {}

  u32 below(u64 limit) {
    u64 mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return static_cast<u32>(((mixed >> 32) * limit) >> 32);
  }

  bool one_in(u64 count) { return below(count) == 0; }

 private:
  u64 state_;
};

}  // namespace hipsim
