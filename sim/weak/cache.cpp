#include "weak/cache.hpp"

#include "isa/host_bytes.hpp"

namespace hipsim::weak {
namespace {

// Visits each run of set bits, with its first bit and its length.
template <class Visit>
void for_each_run(u64 mask, const Visit& visit) {
  while (mask != 0) {
    const auto first = static_cast<unsigned>(std::countr_zero(mask));
    const auto length = static_cast<unsigned>(std::countr_one(mask >> first));
    visit(first, length);
    mask &= ~(low_bits(length) << first);
  }
}

}  // namespace

void copy_bytes(std::byte* to, std::byte* from, unsigned size) {
  for (unsigned done = 0; done < size;) {
    const u64 addresses = reinterpret_cast<u64>(to + done) | reinterpret_cast<u64>(from + done);
    const unsigned part = 1U << std::countr_zero(addresses | 8 | std::bit_floor(size - done));
    store_bytes(to + done, part, load_bytes(from + done, part));
    done += part;
  }
}

std::size_t Cache::index_of(const Piece& piece) const {
  return pages_.translate(piece.address) / line_size * 0x9e3779b97f4a7c15 >> (64 - index_bits);
}

const Cache::Line* Cache::find(const Piece& piece) const {
  const Line& line = lines_[index_of(piece)];
  return line.address == piece.line() ? &line : nullptr;
}

std::byte* Cache::locate(Cache* nearest, const Piece& piece, unsigned depth, bool writes) {
  const u64 mask = piece.mask();
  for (Cache* cache = nearest; cache && cache->depth_ < piece.levels; cache = cache->parent_) {
    if (cache->depth_ >= depth && (!writes || cache->level_.writes_back)) {
      Line& line = cache->fetch(piece);
      if (writes) line.dirty |= mask;
      return cache->bytes_of(line) + piece.offset();
    }
    if (cache->find(piece) == nullptr) continue;
    Line& line = cache->lines_[cache->index_of(piece)];
    if (line.dirty != 0) cache->clean(line, mask);
    line.valid &= ~mask;
  }
  return piece.home;
}

Cache::Line& Cache::fetch(const Piece& piece) {
  Line& line = lines_[index_of(piece)];
  if (line.address != piece.line() || (piece.mask() & ~line.valid) != 0) fill(line, piece);
  return line;
}

// Bytes that the line already has stay as stale as they are.
void Cache::fill(Line& line, const Piece& piece) {
  if (line.dirty != 0 && line.address != piece.line()) clean(line, line.dirty);
  const u64 kept = line.address == piece.line() ? line.valid : 0;
  const Piece whole{piece.line(), piece.home - piece.offset(), line_size, piece.levels};
  std::byte* const source = locate(parent_, whole, 0, false);
  std::byte* const bytes = bytes_of(line);
  if (kept == 0) {
    for (unsigned first = 0; first < line_size; first += 8)
      store(bytes + first, load<u64>(source + first));
  } else {
    for_each_run(~kept, [&](unsigned first, unsigned length) {
      copy_bytes(bytes + first, source + first, length);
    });
  }
  if (!line.listed) used_.push_back(&line);
  line = {whole.address, ~u64{0}, line.dirty, whole.home, whole.levels, true};
}

void Cache::clean(Line& line, u64 mask) {
  for_each_run(line.dirty & mask, [&](unsigned first, unsigned length) {
    const Piece run{line.address + first, line.home + first, length, line.levels};
    copy_bytes(locate(parent_, run, 0, true), bytes_of(line) + first, length);
  });
  line.dirty &= ~mask;
}

void Cache::invalidate() {
  std::erase_if(used_, [](Line* line) {
    line->valid = line->dirty;
    line->listed = line->valid != 0;
    return !line->listed;
  });
}

void Cache::write_back() {
  if (!level_.writes_back) return;
  for (Line* const line : used_) {
    if (line->dirty != 0) clean(*line, line->dirty);
  }
  // The host's own memory model would let a later load overtake these stores.
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void Cache::fill_from_parent() {
  for (const Line* const line : parent_->used_) {
    if (line->valid != 0) fetch({line->address, line->home, line_size, line->levels});
  }
}

const std::byte* Cache::peek(const Piece& piece) const {
  const Line* const line = find(piece);
  if (line == nullptr || (piece.mask() & ~line->valid) != 0) return nullptr;
  return &contents_[index_of(piece)][piece.offset()];
}

bool Cache::is_dirty(const Piece& piece) const {
  const Line* const line = find(piece);
  return line != nullptr && (line->dirty & piece.mask()) != 0;
}

std::vector<Piece> Cache::dirty_lines() const {
  std::vector<Piece> lines;
  for (const Line* const line : used_) {
    if (line->dirty != 0) lines.push_back({line->address, line->home, line_size, line->levels});
  }
  return lines;
}

}  // namespace hipsim::weak
