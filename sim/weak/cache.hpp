// A cache that keeps what it has until it is told otherwise, or needs the room.
#pragma once

#include <array>
#include <vector>

#include "weak/generations.hpp"
#include "weak/page_numbers.hpp"

namespace hipsim::weak {

constexpr unsigned line_size = 64;

// Some bytes of one line.
struct Piece {
  u64 address;
  // Where memory has them.
  std::byte* home;
  unsigned size;
  // How many levels may hold this kind of memory.
  unsigned levels;

  unsigned offset() const { return address % line_size; }
  u64 mask() const { return low_bits(size) << offset(); }
  u64 line() const { return address - offset(); }
};

// Host threads may use the same memory, so each aligned part of up to 8 bytes moves as one.
void copy_bytes(std::byte* to, std::byte* from, unsigned size);

class Cache {
 public:
  // `depth` counts the levels that are nearer. The last level has no parent.
  Cache(const Level& level, unsigned depth, Cache* parent, PageNumbers& pages)
      : level_(level), depth_(depth), parent_(parent), pages_(pages) {}

  // The bytes that an access has to use, in the first level from `depth` on that can serve it, or
  // in memory. The levels that it passes give up those bytes, so that none is older than this.
  static std::byte* locate(Cache* nearest, const Piece& piece, unsigned depth, bool writes);

  // Dirty bytes stay.
  void invalidate();
  void write_back();
  // Loads all that the parent holds, as other waves could at any time.
  void fill_from_parent();

  // Null unless it holds the whole piece.
  const std::byte* peek(const Piece& piece) const;
  bool is_dirty(const Piece& piece) const;
  std::vector<Piece> dirty_lines() const;

  const Level& level() const { return level_; }
  unsigned depth() const { return depth_; }
  Cache* parent() const { return parent_; }

 private:
  // The bytes lie apart, so that a search touches little of the host's own cache.
  struct Line {
    u64 address = 0;
    // A bit for each byte.
    u64 valid = 0;
    u64 dirty = 0;
    std::byte* home = nullptr;
    unsigned levels = 0;
    bool listed = false;
  };
  struct alignas(line_size) Contents : std::array<std::byte, line_size> {};

  static constexpr unsigned index_bits = 9;

  std::size_t index_of(const Piece& piece) const;
  const Line* find(const Piece& piece) const;
  std::byte* bytes_of(const Line& line) { return contents_[&line - lines_.data()].data(); }
  void fill(Line& line, const Piece& piece);
  Line& fetch(const Piece& piece);
  void clean(Line& line, u64 mask);

  const Level& level_;
  unsigned depth_;
  Cache* parent_;
  PageNumbers& pages_;
  std::vector<Line> lines_{std::size_t{1} << index_bits};
  std::vector<Contents> contents_{lines_.size()};
  // Those that have a valid byte, and perhaps others.
  std::vector<Line*> used_;
};

}  // namespace hipsim::weak
