#include "faults/history.hpp"

namespace hipsim {
namespace {

constexpr unsigned index_bits = 17;

// By simulated address, so that a seed always forgets the same changes. Each block's LDS is its
// own.
u64 word_of(const Access& access, unsigned offset) {
  return (access.address + offset) / 4 + (access.in_lds() ? access.wave.block->serial << 14 : 0);
}

std::size_t index_of(u64 word) { return word * 0x9e3779b97f4a7c15 >> (64 - index_bits); }

// Of an access's first bit in its word.
unsigned position(const Access& access) { return 8 * (access.address % 4); }

}  // namespace

void History::record(const Access& access, u64 before) {
  changes_.resize(std::size_t{1} << index_bits);
  const Wave& wave = access.wave;
  for (unsigned offset = 0; offset < access.size; offset += 4) {
    const u64 word = word_of(access, offset);
    changes_[index_of(word)] = {word,
                                static_cast<u32>(before >> 8 * offset << position(access)),
                                static_cast<u32>(low_bits(8 * access.size) << position(access)),
                                access.hardware().clock,
                                wave.serial,
                                wave.block->serial,
                                wave.device,
                                access.lane};
  }
}

const Change* History::find(const Access& access, unsigned offset) const {
  if (changes_.empty()) return nullptr;
  const u64 word = word_of(access, offset);
  const Change& change = changes_[index_of(word)];
  return change.word == word && change.time >= oldest_ ? &change : nullptr;
}

u64 History::earlier(const Access& access, u64 value) const {
  for (unsigned offset = 0; offset < access.size; offset += 4) {
    const Change* const change = find(access, offset);
    if (change == nullptr) continue;
    const auto placed = [&](u64 bits) { return bits >> position(access) << 8 * offset; };
    value = (value & ~placed(change->mask)) | placed(change->before & change->mask);
  }
  return value & low_bits(8 * access.size);
}

}  // namespace hipsim
