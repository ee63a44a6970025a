// SplitMix64. Unlike <random>'s distributions, it gives the same plan on every machine.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

namespace cts {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint64_t below(std::uint64_t limit) { return next() % limit; }
  bool one_in(std::uint64_t chances) { return below(chances) == 0; }

 private:
  std::uint64_t state_;
};

// Rounded up to whole 64-bit words.
inline std::vector<unsigned char> random_bytes(std::size_t count, Random& random) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  std::vector<unsigned char> bytes((count + word - 1) / word * word);
  for (std::size_t offset = 0; offset < bytes.size(); offset += word) {
    const std::uint64_t bits = random.next();
    std::memcpy(&bytes[offset], &bits, word);
  }
  return bytes;
}

}  // namespace cts
