#include "weak/lds_races.hpp"

#include <algorithm>
#include <cstring>

namespace hipsim::weak {
namespace {

// The bits of a word that these bytes have.
u32 bits_of(unsigned bytes) {
  u32 bits = 0;
  for_each_lane(bytes, [&](unsigned byte) { bits |= 0xffU << 8 * byte; });
  return bits;
}

}  // namespace

void LdsRaces::see(unsigned wave, const Request& request, u64 lanes) {
  const bool to_lds = request.lds_target != nullptr;
  Access access{request.instruction, order_.now(), Kind::store, static_cast<u8>(wave)};
  if (request.is_load() && !to_lds) access.kind = Kind::load;
  if (request.atomic != nullptr) {
    const AtomicFunction function = request.atomic->operation->function;
    access.kind = Kind::atomic;
    access.returns = request.result.count != 0;
    access.adds = function == AtomicFunction::add || function == AtomicFunction::float_add;
  }
  access.is_late = request.passed_at != 0;
  if (access.is_late) access.time = request.passed_at;
  const auto first = static_cast<unsigned>(std::countr_zero(lanes));
  for_each_lane(lanes, [&](unsigned lane) {
    access.has_one_address &= !to_lds && request.homes[lane] == request.homes[first];
    access.has_one_value &=
        std::memcmp(request.bytes(lane), request.bytes(first), request.size) == 0;
  });

  for_each_lane(to_lds ? lanes | request.sharing_lanes : lanes, [&](unsigned lane) {
    const std::byte* const home =
        to_lds ? request.lds_target + std::size_t{lane} * request.size : request.homes[lane];
    const auto address = static_cast<std::size_t>(home - block_.lds.data());
    access.lane = static_cast<u8>(lane);
    std::size_t word = address / 4;
    for (u64 bytes = low_bits(request.size) << address % 4; bytes != 0; bytes >>= 4) {
      access.bytes = bytes & 15;
      see_word(words_[word++], access);
    }
  });
}

void LdsRaces::see_word(Word& word, Access access) {
  u8 written = 0;
  bool had_value = false;
  bool had_one_value = false;
  for (const Access& other : word.accesses) {
    if ((other.bytes & access.bytes) == 0) continue;
    if (other.wave == access.wave) {
      // Another lane of the same instruction has been here.
      if (other.time == access.time && other.instruction == access.instruction) return;
      word.is_polled |= other.kind == Kind::load && access.kind != Kind::store &&
                        other.lane == access.lane && other.time > order_.last_signal(access.wave);
    }
    if (other.kind == Kind::load) continue;
    written |= other.bytes;
    had_value |= !other.is_first || is_ordered(other, access);
    had_one_value |= other.has_one_value;
  }
  u32 value = 0;
  const auto address = static_cast<std::size_t>(4 * (&word - words_.data()));
  std::memcpy(&value, &block_.lds[address], std::min<std::size_t>(4, block_.lds.size() - address));
  const u32 bits = bits_of(access.bytes);
  // A store of the value that is already there can harm nobody.
  const bool changes = (access.bytes & ~written) != 0 || ((value ^ word.value) & bits) != 0;
  access.is_first = access.kind != Kind::load && !had_value;

  if (access.is_late && (access.kind != Kind::store || changes)) check_landing(word, access);
  if (access.kind == Kind::load) {
    check_load(word, access);
  } else if (access.kind == Kind::atomic) {
    check_atomic(word, access);
  } else {
    // A flag has the same value in every lane, either before it is set or after.
    access.is_like_flag = had_value && (access.has_one_value || had_one_value);
    if (changes) check_store(word, access);
  }
  if (access.kind != Kind::load) word.value = (word.value & ~bits) | (value & bits);

  for (Access& other : word.accesses) {
    const bool is_repeated = other.wave == access.wave && other.kind == access.kind;
    // An unordered load stays, since its wave may yet turn out to be polling.
    const bool is_replaced = access.kind == Kind::store && changes &&
                             (other.kind != Kind::load || is_ordered(other, access));
    if (is_repeated && access.kind == Kind::store && !changes) {
      // Of a wave's two stores of one value, the older is ordered before more of what follows.
      access.bytes &= ~other.bytes;
    } else if (is_repeated || is_replaced) {
      other.bytes &= ~access.bytes;
    }
  }
  word.accesses.push_back(access);
  std::erase_if(word.accesses, [](const Access& other) { return other.bytes == 0; });
}

void LdsRaces::check_landing(const Word& word, const Access& late) {
  for (const Access& other : word.accesses) {
    if (other.wave == late.wave || (other.bytes & late.bytes) == 0) continue;
    if (other.kind == late.kind && late.kind != Kind::store) continue;
    if (other.time > late.time && order_.follows(other.wave, late.wave, late.time)) {
      suspect(word, other, late, true);
    }
  }
}

void LdsRaces::check_load(const Word& word, Access& load) {
  // All the stores that a byte has left are of one value, so one that is ordered is enough.
  u8 unordered = load.bytes;
  for (const Access& other : word.accesses) {
    if (other.kind == Kind::store && is_ordered(other, load)) unordered &= ~other.bytes;
  }
  for (const Access& write : word.accesses) {
    if (write.kind == Kind::load || !races(write, load)) continue;
    if (write.kind == Kind::atomic || write.is_like_flag) {
      load.is_like_flag = true;
    } else if ((write.bytes & unordered) != 0) {
      suspect(word, write, load, false);
    }
    if (write.kind == Kind::atomic || !write.is_first) order_.follow(load.wave, write.wave);
  }
}

void LdsRaces::check_atomic(const Word& word, const Access& atomic) {
  for (const Access& other : word.accesses) {
    if (!races(other, atomic)) continue;
    if (other.kind == Kind::load) {
      // As in a histogram that is read too soon.
      if (atomic.adds && !atomic.has_one_address && !other.is_like_flag) {
        suspect(word, other, atomic, false);
      }
    } else if (other.kind == Kind::store && other.is_first) {
      suspect(word, other, atomic, false);
    } else if (atomic.returns) {
      order_.follow(atomic.wave, other.wave);
    }
  }
}

void LdsRaces::check_store(const Word& word, const Access& store) {
  // A wave may look at a single flag just once, and go on whether or not it is set.
  const u32 bits = bits_of(store.bytes);
  const bool was_clear = (word.value & bits) == 0 || (word.value & bits) == bits;
  if (!store.is_first && store.has_one_address && was_clear) return;
  for (const Access& other : word.accesses) {
    const bool may_be_flag =
        other.kind == Kind::atomic || (other.kind == Kind::load && other.is_like_flag);
    if (races(other, store) && (store.is_first || !may_be_flag)) suspect(word, other, store, false);
  }
}

void LdsRaces::suspect(const Word& word, const Access& earlier, const Access& later,
                       bool had_not_landed) {
  // Nobody can poll a word that has no value yet.
  const bool is_certain = earlier.is_first || later.is_first;
  if (word.is_polled && !is_certain) return;
  const Site first(*block_.waves[earlier.wave], *earlier.instruction);
  const Site second(*block_.waves[later.wave], *later.instruction);
  for (const Suspect& other : suspects_) {
    if (other.finding.is_of(first, second) && (other.word == nullptr || !is_certain)) return;
  }
  constexpr std::array names{"load", "store", "atomic"};
  const char* const first_name = names[static_cast<int>(earlier.kind)];
  const char* const second_name = names[static_cast<int>(later.kind)];
  const std::string first_access = join("wave ", +earlier.wave, "'s ", first_name);
  const std::string second_access = join("wave ", +later.wave, "'s ", second_name);
  const auto byte = std::countr_zero(static_cast<unsigned>(earlier.bytes & later.bytes));
  const std::string place = join("LDS address ", hex(4 * (&word - words_.data()) + byte));
  Finding finding{join(first_access, " races with ", second_access, " at ", place), first,
                  join("No barrier or atomic orders that ", first_name, " and this ", second_name,
                       ", which took effect after it"),
                  second};
  if (had_not_landed) {
    finding.about_first =
        join(first_access, " reached ", place, " before ", second_access, " had taken effect");
    finding.about_second = join("Wave ", +later.wave, " went on to a barrier or a flag without ",
                                "waiting for this ", second_name);
  }
  if (is_certain) reports_.print(finding);
  suspects_.push_back({finding, is_certain ? nullptr : &word});
}

void LdsRaces::report_suspects() {
  for (const auto& [finding, word] : suspects_) {
    if (word != nullptr && !word->is_polled) reports_.print(finding);
  }
}

}  // namespace hipsim::weak
