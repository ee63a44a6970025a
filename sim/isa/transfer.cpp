#include "isa/transfer.hpp"

#include <atomic>
#include <cstring>

namespace hipsim {
namespace {

// Host threads may use the same memory, so an aligned piece of up to 8 bytes moves as one.
template <class T>
T load(std::byte* bytes) {
  if (reinterpret_cast<u64>(bytes) % sizeof(T) == 0) [[likely]] {
    return std::atomic_ref(*reinterpret_cast<T*>(bytes)).load();
  }
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class T>
void store(std::byte* bytes, T value) {
  if (reinterpret_cast<u64>(bytes) % sizeof(T) == 0) [[likely]] {
    std::atomic_ref(*reinterpret_cast<T*>(bytes)).store(value, std::memory_order_release);
  } else {
    std::memcpy(bytes, &value, sizeof value);
  }
}

// Each lane moves `count` pieces of type T.
template <class T, std::size_t count>
void move_pieces(const TransferStep& step, const Operand& data, const Addresses& addresses,
                 Wave& wave) {
  Locator locator(wave, step.addressing.segment, count * sizeof(T), step.stores);
  Lanes* const registers = &wave.vgprs[data.index];
  const Field field = data.field;
  constexpr std::size_t words = sizeof(T) == 8 ? 2 : 1;

  if (step.stores) {
    for_each_lane(wave.exec(), [&](unsigned lane) {
      std::byte* const bytes = locator.locate(lane, addresses[lane]);
      for (std::size_t piece = 0; piece < count; ++piece) {
        u64 value = registers[piece * words][lane];
        if constexpr (sizeof(T) == 8) value |= u64{registers[piece * words + 1][lane]} << 32;
        if constexpr (sizeof(T) < 4) value >>= field.first;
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
      u32& first_word = registers[piece * words][lane];
      if constexpr (sizeof(T) < 4) {
        if (step.sign_extends) value = sign_extend(value, 8 * sizeof(T));
        const u64 mask = low_bits(field.width) << field.first;
        value = (value << field.first & mask) | (first_word & ~mask);
      }
      first_word = static_cast<u32>(value);
      if constexpr (sizeof(T) == 8) registers[piece * words + 1][lane] = value >> 32;
    }
  });
}

auto mover_for(unsigned size) {
  switch (size) {
    case 1: return move_pieces<u8, 1>;
    case 2: return move_pieces<u16, 1>;
    case 4: return move_pieces<u32, 1>;
    case 8: return move_pieces<u64, 1>;
    case 12: return move_pieces<u32, 3>;
    case 16: return move_pieces<u64, 2>;
    default: refuse("unknown instruction");
  }
}

}  // namespace

void TransferStep::operator()(Wave& wave) const {
  // Both addresses come first, since a load may overwrite the register that holds them.
  std::array<Addresses, 2> addresses;
  for (unsigned part = 0; part < part_count; ++part) {
    addressing.compute(wave, parts[part].offset, addresses[part]);
  }
  for (unsigned part = 0; part < part_count; ++part) {
    mover_for(size)(*this, parts[part].data, addresses[part], wave);
  }
  // No other wave can tell when scratch was accessed.
  if (addressing.segment != Segment::scratch && addressing.segment != Segment::buffer) --wave.turn;
}

void ScalarLoadStep::operator()(Wave& wave) const {
  u64 address = read_scalar(wave, base) + read_scalar(wave, offset) + constant_offset;
  address -= address % std::min(size, 4U);
  // Compilers widen a scalar load where its alignment shows that it cannot fault.
  const u64 alignment = address & -address;
  const unsigned needed = size <= alignment ? 1 : size;
  std::byte* const bytes = Locator(wave, Segment::global, needed, false).locate(0, address);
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
