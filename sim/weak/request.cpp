#include "weak/request.hpp"

#include "isa/host_bytes.hpp"

namespace hipsim::weak {
namespace {

void write_result(const Request& load, Wave& wave, unsigned lane) {
  const Operand& target = load.part->data;
  const Request::Data& data = load.data[lane];
  if (load.size < 4) {
    u32& word = wave.vgprs[target.index][lane];
    word = load.transfer->widen(data[0], target.field, word);
    return;
  }
  for (unsigned word = 0; word < load.size / 4; ++word) {
    wave.vgprs[target.index + word][lane] = static_cast<u32>(data[word / 2] >> word % 2 * 32);
  }
}

void perform_transfer(Request& request, Wave& wave, Cache* nearest, u64 lanes) {
  const bool stores = request.transfer->stores;
  unsigned previous = max_lanes;
  for_each_lane(lanes, [&](unsigned lane) {
    Request::Data& data = request.data[lane];
    if (!stores && previous != max_lanes && request.homes[previous] == request.homes[lane]) {
      data = request.data[previous];
    } else {
      if (!stores) data = {};
      const Piece piece{request.addresses[lane], request.homes[lane], request.size, request.levels};
      transfer_bytes(nearest, piece, request.depth, stores, &data);
    }
    if (!stores) write_result(request, wave, lane);
    previous = lane;
  });
  // The host's own memory model would let a later load overtake these stores.
  if (stores && request.region != nullptr && request.region->host_visible()) {
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }
}

void perform_atomic(Request& request, Wave& wave, Cache* nearest, u64 lanes) {
  const AtomicStep& step = *request.atomic;
  for_each_lane_from_any(wave, lanes, [&](unsigned lane) {
    std::byte* const cell = Cache::locate(nearest, request.piece(lane), request.depth, true);
    Request::Data& data = request.data[lane];
    const u64 old = step.update(wave, request.rules, cell, data[0], data[1]);
    if (step.result.kind == Operand::vgpr) write_lane(wave, step.result, lane, old);
    data[0] = load_bytes(cell, request.size);
  });
}

}  // namespace

void transfer_bytes(Cache* nearest, Piece piece, unsigned depth, bool writes, void* data) {
  auto* bytes = static_cast<std::byte*>(data);
  for (unsigned left = piece.size; left != 0; left -= piece.size) {
    piece.size = std::min(left, line_size - piece.offset());
    std::byte* const found = Cache::locate(nearest, piece, depth, writes);
    copy_bytes(writes ? found : bytes, writes ? bytes : found, piece.size);
    piece.address += piece.size;
    piece.home += piece.size;
    bytes += piece.size;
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
