#include "weak/request.hpp"

#include "isa/host_bytes.hpp"

namespace hipsim::weak {
namespace {

void write_results(const Request& load, Wave& wave, u64 lanes) {
  const Operand& target = load.part->data;
  const auto first = static_cast<unsigned>(std::countr_zero(lanes));
  const bool shared = load.sharing_lanes != 0;
  if (load.lds_target != nullptr) {
    return for_each_lane(lanes | load.sharing_lanes, [&](unsigned lane) {
      std::memcpy(load.lds_target + std::size_t{lane} * load.size,
                  &load.data[shared ? first : lane], load.size);
    });
  }
  for (unsigned word = 0; 4 * word < load.size; ++word) {
    Lanes& row = wave.vgprs[target.index + word];
    for_each_lane(lanes | load.sharing_lanes, [&](unsigned lane) {
      const auto value =
          static_cast<u32>(load.data[shared ? first : lane][word / 2] >> word % 2 * 32);
      row[lane] = load.size < 4 ? load.transfer->widen(value, target.field, row[lane]) : value;
    });
  }
}

void perform_transfer(Request& request, Wave& wave, Cache* nearest, u64 lanes) {
  const bool stores = request.transfer->stores;
  for_each_lane(lanes, [&](unsigned lane) {
    Request::Data& data = request.data[lane];
    if (!stores) data = {};
    const Piece piece{request.addresses[lane], request.homes[lane], request.size, request.levels};
    transfer_bytes(nearest, piece, request.depth, stores, &data);
  });
  if (!stores) write_results(request, wave, lanes);
  // The host's own memory model would let a later load overtake these stores.
  if (stores && request.region != nullptr && request.region->host_visible()) {
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }
}

void perform_atomic(Request& request, Wave& wave, Cache* nearest, u64 lanes) {
  const AtomicStep& step = *request.atomic;
  for_each_lane_from_any(wave, lanes, [&](unsigned lane) {
    std::byte* const cell = Cache::locate(nearest, request.piece(lane), request.depth, true);
    const Request::Data& data = request.data[lane];
    const u64 old = step.update(wave, request.rules, cell, data[0], data[1]);
    if (step.result.kind == Operand::vgpr) write_lane(wave, step.result, lane, old);
  });
}

}  // namespace

void transfer_bytes(Cache* nearest, const Piece& piece, unsigned depth, bool writes, void* data) {
  auto* bytes = static_cast<std::byte*>(data);
  // Most are of one word, and far faster for being known to be.
  if (piece.size == 4 && piece.address % 4 == 0) {
    std::byte* const found = Cache::locate(nearest, piece, depth, writes);
    return store(writes ? found : bytes, load<u32>(writes ? bytes : found));
  }
  for (unsigned done = 0; done < piece.size;) {
    Piece part{piece.address + done, piece.home + done, 0, piece.levels};
    part.size = std::min(piece.size - done, line_size - part.offset());
    std::byte* const found = Cache::locate(nearest, part, depth, writes);
    copy_bytes(writes ? found : bytes + done, writes ? bytes + done : found, part.size);
    done += part.size;
  }
}

void Request::read_operands(const Wave& wave) {
  if (is_load()) return;
  for_each_lane(lanes, [&](unsigned lane) {
    if (atomic != nullptr) {
      data[lane] = {read_lane(wave, atomic->data, lane), read_lane(wave, atomic->second, lane)};
      return;
    }
    const Operand& source = part->data;
    data[lane] = {wave.vgprs[source.index][lane] >> source.field.first, 0};
    for (unsigned word = 1; word < size / 4; ++word) {
      data[lane][word / 2] |= u64{wave.vgprs[source.index + word][lane]} << word % 2 * 32;
    }
  });
}

void Request::perform(Wave& wave, Cache* nearest, u64 chosen) {
  pending &= ~chosen;
  if (transfer != nullptr) return perform_transfer(*this, wave, nearest, chosen);
  if (atomic != nullptr) return perform_atomic(*this, wave, nearest, chosen);
  for (Cache* cache = nearest; cache && cache->depth() < written_back.end;
       cache = cache->parent()) {
    if (cache->depth() >= written_back.first) cache->write_back();
  }
}

}  // namespace hipsim::weak
