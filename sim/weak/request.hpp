// What one memory instruction asks of one kind of memory, from its issue until it has taken effect.
#pragma once

#include "isa/atomic.hpp"
#include "isa/transfer.hpp"
#include "weak/cache.hpp"

namespace hipsim::weak {

struct RequestHeader {
  Instruction* instruction = nullptr;
  Ticket ticket{};
  Registers result{};

  // A transfer with its part, an atomic, or with neither a write-back.
  const TransferStep* transfer = nullptr;
  const TransferStep::Part* part = nullptr;
  const AtomicStep* atomic = nullptr;
  AtomicRules rules{};
  Levels written_back{};
  // For a load to LDS.
  std::byte* lds_target = nullptr;

  // Null for LDS and scratch.
  const Region* region = nullptr;
  bool in_lds = false;
  // It has scope bits, as most atomic and volatile accesses do.
  bool has_scope = false;
  unsigned size = 0;
  // How many levels of cache it passes, and how many may hold its memory.
  unsigned depth = 0;
  unsigned levels = 0;

  u64 lanes = 0;
  // Where all lanes load from one address, one does it for these.
  u64 sharing_lanes = 0;
  // The lanes for which it has yet to take effect.
  u64 pending = 0;
  // A later instruction of its wave has taken effect before it.
  bool overtaken = false;
  // With --explain: when its wave first signalled to others without waiting for it, if it has.
  u64 passed_at = 0;

  // All its bytes lie from `lowest` to before `end`.
  u64 lowest = ~u64{0};
  u64 end = 0;
};

struct Request : RequestHeader {
  // A load's or a store's bytes, or an atomic's two operands.
  using Data = std::array<u64, 2>;

  Addresses addresses;
  std::array<std::byte*, max_lanes> homes;
  std::array<Data, max_lanes> data;

  bool is_write_back() const { return transfer == nullptr && atomic == nullptr; }
  bool is_load() const { return transfer != nullptr && !transfer->stores; }
  const std::byte* bytes(unsigned lane) const {
    return reinterpret_cast<const std::byte*>(&data[lane]);
  }
  // Cut off at the end of its line.
  Piece piece(unsigned lane) const {
    const auto room = static_cast<unsigned>(line_size - addresses[lane] % line_size);
    return {addresses[lane], homes[lane], std::min(size, room), levels};
  }

  // Copies a store's or an atomic's operands, since the wave may change their registers at once.
  void read_operands(const Wave& wave);
  // Takes effect for these lanes. Results go straight to their registers, which the wave may not
  // look at until it has waited.
  void perform(Wave& wave, Cache* nearest, u64 chosen);
};

// Moves bytes that may lie in several lines between `data` and the caches or memory.
void transfer_bytes(Cache* nearest, const Piece& piece, unsigned depth, bool writes, void* data);

}  // namespace hipsim::weak
