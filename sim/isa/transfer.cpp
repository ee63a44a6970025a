#include "isa/transfer.hpp"

#include "faults/events.hpp"
#include "faults/fault.hpp"
#include "isa/host_bytes.hpp"

namespace hipsim {
namespace {

// Lets the fault change a piece's value. Returns whether the piece still moves.
bool spoil(const TransferStep& step, const Access& access, u64& value) {
  if (in_scratch(access.address)) return true;
  TransferEvent event{access, step, value & low_bits(8 * access.size)};
  access.hardware().settings.fault->transfer(event);
  value = event.value;
  return !event.cancelled;
}

// Each lane moves `count` pieces of type T.
template <class T, std::size_t count, bool faulty>
void move_pieces(const TransferStep& step, const Operand& data, const Addresses& addresses,
                 Wave& wave) {
  Locator locator(wave, step.addressing.segment, count * sizeof(T), step.stores);
  Lanes* const registers = &wave.vgprs[data.index];
  const Field field = data.field;
  constexpr std::size_t words = sizeof(T) == 8 ? 2 : 1;
  const auto moves = [&](unsigned lane, std::byte* bytes, std::size_t piece, u64& value) {
    if (!faulty) return true;
    const u64 offset = piece * sizeof(T);
    const u64 address = addresses[lane] + offset;
    return spoil(step, {wave, lane, address, bytes + offset, sizeof(T), locator.region()}, value);
  };

  if (step.stores) {
    for_each_lane(wave.exec(), [&](unsigned lane) {
      std::byte* const bytes = locator.locate(lane, addresses[lane]);
      for (std::size_t piece = 0; piece < count; ++piece) {
        u64 value = registers[piece * words][lane];
        if constexpr (sizeof(T) == 8) value |= u64{registers[piece * words + 1][lane]} << 32;
        if constexpr (sizeof(T) < 4) value >>= field.first;
        if (moves(lane, bytes, piece, value))
          store(bytes + piece * sizeof(T), static_cast<T>(value));
      }
    });
    // The host's own memory model would let a later load overtake these stores.
    if (wave.hardware->memory.has_host_visible_region()) {
      std::atomic_thread_fence(std::memory_order_seq_cst);
    }
    return;
  }
  for_each_lane(wave.exec(), [&](unsigned lane) {
    std::byte* const bytes = locator.locate(lane, addresses[lane]);
    for (std::size_t piece = 0; piece < count; ++piece) {
      u64 value = load<T>(bytes + piece * sizeof(T));
      if (!moves(lane, bytes, piece, value)) continue;
      u32& first_word = registers[piece * words][lane];
      if constexpr (sizeof(T) < 4) value = step.widen(value, field, first_word);
      first_word = static_cast<u32>(value);
      if constexpr (sizeof(T) == 8) registers[piece * words + 1][lane] = value >> 32;
    }
  });
}

template <bool faulty>
auto mover_for(unsigned size) {
  switch (size) {
    case 1: return move_pieces<u8, 1, faulty>;
    case 2: return move_pieces<u16, 1, faulty>;
    case 4: return move_pieces<u32, 1, faulty>;
    case 8: return move_pieces<u64, 1, faulty>;
    case 12: return move_pieces<u32, 3, faulty>;
    case 16: return move_pieces<u64, 2, faulty>;
    default: give_up("unknown instruction");
  }
}

void move_to_lds(const TransferStep& step, const Addresses& addresses, Wave& wave) {
  Locator locator(wave, step.addressing.segment, step.size, false);
  std::byte* const target = step.lds_target(wave);
  for_each_lane(wave.exec(), [&](unsigned lane) {
    std::byte* const bytes = locator.locate(lane, addresses[lane]);
    for (unsigned done = 0; done < step.size; done += 4) {
      store(target + std::size_t{lane} * step.size + done, load<u32>(bytes + done));
    }
  });
  --wave.turn;
}

}  // namespace

// The instruction's offset moves both ends.
std::byte* TransferStep::lds_target(Wave& wave) const {
  if (wave.exec() == 0) return nullptr;
  const auto lanes = static_cast<unsigned>(std::bit_width(wave.exec()));
  const u32 first = wave.sgprs[m0_register] + static_cast<u32>(parts[0].offset);
  if (first % 4 != 0) refuse("a load to LDS is misaligned, at ", hex(first));
  return Locator(wave, Segment::lds, lanes * size, true).locate(0, shared_aperture | first);
}

void TransferStep::operator()(Wave& wave) const {
  // Both addresses come first, since a load may overwrite the register that holds them.
  std::array<Addresses, 2> addresses;
  for (unsigned part = 0; part < part_count; ++part) {
    addressing.compute(wave, parts[part].offset, addresses[part]);
  }
  if (to_lds) return move_to_lds(*this, addresses[0], wave);
  const Fault* const fault = wave.hardware->settings.fault;
  const bool faulty = fault != nullptr && fault->transfer != nullptr;
  const auto move = faulty ? mover_for<true>(size) : mover_for<false>(size);
  const u64 next = wave.pc;
  for (unsigned part = 0; part < part_count; ++part) {
    move(*this, parts[part].data, addresses[part], wave);
  }
  if (faulty) wave.in_second_turn = wave.pc != next;
  if (!addressing.is_private(wave)) --wave.turn;
}

ScalarLoadStep::Source ScalarLoadStep::locate(Wave& wave) const {
  u64 address = read_scalar(wave, base) + read_scalar(wave, offset) + constant_offset;
  address -= address % std::min(size, 4U);
  // Compilers widen a scalar load where its alignment shows that it cannot fault.
  const u64 alignment = address & -address;
  const unsigned needed = size <= alignment ? 1 : size;
  Locator locator(wave, Segment::global, needed, false);
  std::byte* const bytes = locator.locate(0, address);
  // Another wave may store between this load and what the wave does with its value.
  if (locator.region()->writable) --wave.turn;
  return {address, bytes, locator.region()};
}

void ScalarLoadStep::deliver(Wave& wave, std::byte* bytes) const {
  if (size < 4) {
    const u64 value = size == 1 ? load<u8>(bytes) : load<u16>(bytes);
    write_scalar(wave, result, sign_extends ? sign_extend(value, 8 * size) : value);
    return;
  }
  for (std::size_t word = 0; word < size / 4; ++word) {
    wave.sgprs[result.index + word] = load<u32>(bytes + 4 * word);
  }
}

}  // namespace hipsim
