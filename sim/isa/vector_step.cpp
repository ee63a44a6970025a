#include "isa/vector_step.hpp"

#include <numeric>

namespace hipsim {
namespace {

using LanePair = std::array<Lanes, 2>;

constexpr Lanes lane_indices = [] {
  Lanes lanes{};
  std::iota(lanes.begin(), lanes.end(), 0);
  return lanes;
}();

constexpr auto lane_bits = [] {
  std::array<u32, 32> bits{};
  for (unsigned lane = 0; lane < bits.size(); ++lane) bits[lane] = 1U << lane;
  return bits;
}();

// Visits lanes 32 at a time, a count that the compiler turns into straight vector code.
template <class Visit>
void for_all_lanes(const Wave& wave, u64 mask, const Visit& visit) {
  for (std::size_t first = 0; first < wave.size; first += 32, mask >>= 32) {
    const auto bits = static_cast<u32>(mask);
    for (std::size_t lane = 0; lane < 32; ++lane) {
      visit(first + lane, (bits & lane_bits[lane]) != 0 ? ~u32{0} : 0);
    }
  }
}

u64 pack_flags(const Wave& wave, const Lanes& flags) {
  u64 mask = 0;
  for (std::size_t first = 0; first < wave.size; first += 32) {
    u32 bits = 0;
    for (std::size_t lane = 0; lane < 32; ++lane) bits |= flags[first + lane] & lane_bits[lane];
    mask |= u64{bits} << first;
  }
  return mask;
}

template <u64 (*change)(u64, Type)>
void change_floats(const Wave& wave, Type type, LanePair& words) {
  for (unsigned lane = 0; lane < wave.size; ++lane) {
    const u64 high = type.width == 64 ? words[1][lane] : 0;
    const u64 bits = change(words[0][lane] | high << 32, type);
    words[0][lane] = static_cast<u32>(bits);
    words[1][lane] = static_cast<u32>(bits >> 32);
  }
}

// A NaN becomes 0, as it does in the mode that HIP's kernels have.
u64 clamp_bits(u64 bits, Type type) {
  const auto clamp = []<class T>(T value) -> u64 {
    return to_bits(value > 0 ? std::min(value, T(1)) : T(0));
  };
  if (type.width == 16) return clamp(from_bits<Half>(bits));
  return type.width == 32 ? clamp(from_bits<float>(bits)) : clamp(from_bits<double>(bits));
}

// From gfx10 on, comgr prints a lane mask as one register, whatever the size of the kernel's waves.
Operand as_lane_mask(const Wave& wave, Operand operand) {
  operand.words = static_cast<u8>(wave.size / 32);
  return operand;
}

const Lanes* fetch(const Wave& wave, const Operand& source, LanePair& space) {
  if (source.kind == Operand::vgpr) return &wave.vgprs[source.index];
  if (source.type.kind == Type::lane_index) return &lane_indices;
  if (source.type.kind == Type::flag) {
    const u64 mask = read_scalar(wave, as_lane_mask(wave, source));
    for_all_lanes(wave, mask, [&](std::size_t lane, u32 set) { space[0][lane] = set; });
  } else {
    const u64 value = read_scalar(wave, source);
    space[0].fill(static_cast<u32>(value));
    if (source.type.width == 64) space[1].fill(static_cast<u32>(value >> 32));
  }
  return space.data();
}

const Lanes* modify(const Wave& wave, const Operand& source, bool flush, const Lanes* values,
                    LanePair& space) {
  const unsigned words = source.type.width == 64 ? 2 : 1;
  if (values != space.data()) std::copy_n(values, words, space.begin());
  if (const Field field = source.field; field.width != 32) {
    const unsigned unused = 32 - field.width;
    for (u32& value : space[0]) {
      const u32 at_top = value << (unused - field.first);
      value = field.sign_extend ? static_cast<i32>(at_top) >> unused : at_top >> unused;
    }
  }
  const u32 sign = 1U << ((source.type.width - 1) % 32);
  const u32 cleared = source.absolute ? sign : 0;
  const u32 flipped = source.negate ? sign : 0;
  for (u32& value : space[words - 1]) value = (value & ~cleared) ^ flipped;
  if (flush) change_floats<flush_bits>(wave, source.type, space);
  return space.data();
}

// Moves each value to its field, and fills in the rest of the register.
void place_in_field(const VectorStep& step, const Lanes& old, Lanes& values) {
  const Field field = step.result.field;
  const auto inside = static_cast<u32>(low_bits(field.width) << field.first);
  const u32 kept = step.keeps_other_bits ? ~inside : 0;
  const u32 sign = field.sign_extend ? 1U << (field.first + field.width - 1) : 0;
  for (unsigned lane = 0; lane < max_lanes; ++lane) {
    const u32 placed = values[lane] << field.first & inside;
    values[lane] = ((placed ^ sign) - sign) | (old[lane] & kept);
  }
}

void write_lanes(const Wave& wave, Lanes& __restrict target, const Lanes& __restrict values,
                 u64 lanes) {
  for_all_lanes(wave, lanes, [&](std::size_t lane, u32 written) {
    target[lane] = (values[lane] & written) | (target[lane] & ~written);
  });
}

}  // namespace

u64 VectorStep::compute(const Wave& wave, VectorResult& values) const {
  const auto flush = [&](Type type) {
    return uses_denormal_mode && type.kind == Type::floating ? wave.flush(type.width) : Flush{};
  };
  alignas(64) std::array<LanePair, max_sources> space;
  VectorSources inputs{};
  u64 lanes = wave.exec();
  for (std::size_t index = 0; index < max_sources; ++index) {
    if (sources[index].type.kind == Type::none) break;
    const Operand& source = sources[index];
    if (index == 0 && shuffle) {
      lanes = shuffle->apply(wave, wave.vgprs[source.index], space[0][0]);
      inputs[0] = space[0].data();
    } else {
      inputs[index] = fetch(wave, source, space[index]);
    }
    if (const bool flushes = flush(source.type).input; flushes || source.modified()) {
      inputs[index] = modify(wave, source, flushes, inputs[index], space[index]);
    }
  }
  operation->vector(inputs, values, wave.size);
  if (clamps) change_floats<clamp_bits>(wave, result.type, values.words);
  if (flush(result.type).output) change_floats<flush_bits>(wave, result.type, values.words);
  return lanes;
}

void VectorStep::commit(Wave& wave, VectorResult& values, u64 lanes) const {
  if (result.kind == Operand::vgpr) {
    Lanes* const target = &wave.vgprs[result.index];
    if (result.field.width != 32) place_in_field(*this, *target, values.words[0]);
    write_lanes(wave, target[0], values.words[0], lanes);
    if (result.words == 2) write_lanes(wave, target[1], values.words[1], lanes);
  }
  if (operation->sets_flag) {
    const u64 mask = pack_flags(wave, values.flags) & lanes;
    write_scalar(wave, as_lane_mask(wave, flag_result), mask);
    if (flags_set_exec) wave.set_pair(exec_register, mask);
  }
}

}  // namespace hipsim
