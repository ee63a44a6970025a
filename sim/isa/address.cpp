#include "isa/address.hpp"

namespace hipsim {
namespace {

// The hardware picks a flat instruction's aperture from the register alone, and adds the offset
// afterwards. A sum that enters or leaves an aperture does not reach what the program meant.
void expect_same_aperture(const Wave& wave, const Lanes& high, const Addresses& addresses) {
  const auto is_aperture = [](u64 upper) {
    return upper == shared_aperture >> 32 || upper == private_aperture >> 32;
  };
  for_each_lane(wave.exec(), [&](unsigned lane) {
    const u64 after = addresses[lane] >> 32;
    if (after == high[lane] || (!is_aperture(after) && !is_aperture(high[lane]))) return;
    refuse("lane ", lane, " reaches ", hex(addresses[lane]),
           " by an offset from another aperture, but the base alone picks the aperture");
  });
}

// From "Buffer Resource" in the ISA guides. The hardware drops what lies beyond a buffer, by rules
// that vary with the generation.
void compute_in_buffer(const Addressing& addressing, const Wave& wave, const Lanes& offsets,
                       u64 uniform, Addresses& addresses) {
  const u64 base = wave.pair(addressing.descriptor.index);
  const u32 bytes = wave.sgprs[addressing.descriptor.index + 2];
  const u32 flags = wave.sgprs[addressing.descriptor.index + 3];
  const bool is_gfx9 = wave.hardware->settings.target.architecture().major == 9;
  const bool has_format = (is_gfx9 ? bit_field(flags, 15, 4) : bit_field(flags, 12, 6)) != 0;
  // OOB_SELECT, whose lower values are for buffers with a stride.
  const bool counts_bytes = is_gfx9 || bit_field(flags, 28, 2) >= 2;
  if (base >> 48 != 0 || (flags & scratch_descriptor_flags) != 0 || flags >> 30 != 0 ||
      !has_format || !counts_bytes) {
    give_up("unknown buffer descriptor");
  }
  for (unsigned lane = 0; lane < wave.size; ++lane)
    addresses[lane] = base + offsets[lane] + uniform;
  for_each_lane(wave.exec(), [&](unsigned lane) {
    if (offsets[lane] + uniform + addressing.size <= bytes) return;
    refuse("lane ", lane, " is beyond the ", bytes, " bytes of its buffer");
  });
}

}  // namespace

void Addressing::compute(const Wave& wave, i64 offset, Addresses& addresses) const {
  static constexpr Lanes zeros{};
  const Lanes& low = vector.kind == Operand::vgpr ? wave.vgprs[vector.index] : zeros;
  u64 uniform = read_scalar(wave, scalar);
  if (segment == Segment::buffer) {
    if (!is_private(wave)) return compute_in_buffer(*this, wave, low, uniform + offset, addresses);
    // These two count the bytes of all lanes together.
    uniform = (uniform + wave.sgprs[descriptor.index]) / wave.size;
  }
  uniform += static_cast<u64>(offset);

  const unsigned lanes = wave.size & ~31U;
  if (segment == Segment::global || segment == Segment::flat) {
    const Lanes& high = vector.words == 2 ? wave.vgprs[vector.index + 1] : zeros;
    for (unsigned lane = 0; lane < lanes; ++lane) {
      addresses[lane] = (u64{high[lane]} << 32 | low[lane]) + uniform;
    }
    if (segment == Segment::flat && offset != 0) expect_same_aperture(wave, high, addresses);
  } else {
    const u64 aperture = segment == Segment::lds ? shared_aperture : private_aperture;
    for (unsigned lane = 0; lane < lanes; ++lane) {
      addresses[lane] = aperture | (low[lane] + static_cast<u32>(uniform));
    }
  }
}

Locator::Window Locator::find_window(Wave& wave, Segment segment, unsigned size, bool writes,
                                     unsigned lane, u64 address) {
  const auto reject = [&](const auto&... why) {
    refuse("lane ", lane, writes ? " writes " : " reads ", size, " bytes at ", hex(address), ", ",
           why...);
  };
  const u64 aperture = segment == Segment::global ? 0 : address & ~low_bits(32);
  const u64 end = (address & low_bits(32)) + size;
  if (aperture == shared_aperture) {
    std::vector<std::byte>& lds = wave.block->lds;
    if (end > lds.size()) reject("outside the block's ", lds.size(), " bytes of LDS");
    return {aperture, lds.size() - size + 1, lds.data()};
  }
  if (aperture == private_aperture) {
    const u64 usable = wave.scratch.prepare(end);
    if (end > usable) reject("outside its ", usable, " bytes of scratch");
    return {aperture, usable - size + 1, wave.scratch.first_lane(), wave.scratch.stride()};
  }
  if ((address & ~low_bits(32)) == missing_service_aperture) {
    give_up("printf, assert and malloc on the device need AMD's runtime: use --runtime rocm");
  }
  Memory& memory = wave.hardware->memory;
  const Region* const region = memory.find(address);
  if (region == nullptr || !region->holds(address, size)) reject("outside any allocation");
  if (!memory.reaches(wave.device, *region)) {
    reject("on device ", region->device, ", to which device ", wave.device, " has no peer access");
  }
  if (writes && !region->writable) reject("which is read-only");
  return {region->base, region->size - size + 1, region->bytes, 0, region};
}

}  // namespace hipsim
