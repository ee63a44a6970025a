// A debug label follows whatever instruction came before it, so it can stray from its fence.
#include <algorithm>
#include <span>

#include "matching.hpp"

namespace cts::audit {
namespace {

using Kind = Instruction::Kind;
using Block = std::span<Instruction>;

Block block_at(Listing& listing, std::size_t place) {
  std::size_t start = place;
  std::size_t end = place;
  while (start > 0 && listing[start - 1].block == listing[place].block) --start;
  while (end < listing.size() && listing[end].block == listing[place].block) ++end;
  return std::span(listing).subspan(start, end - start);
}

bool is_made_for(const Instruction& fence, const Instruction& each) {
  return each.number == fence.number &&
         (each.is_wait() || each.kind == Kind::write_back || each.kind == Kind::invalidate);
}

// Its side of the fence is known, since it comes from the same block of the IR.
bool is_beside(const Instruction& fence, const Instruction& each) {
  return each.demand.ir_block == fence.demand.ir_block &&
         (each.kind == Kind::barrier || (each.is_access() && each.demand.is_ordered));
}

// To just before the instruction at `to`, and into its block.
void move_fence(Listing& listing, std::size_t from, std::size_t to) {
  const auto at = [&](std::size_t place) {
    return listing.begin() + static_cast<std::ptrdiff_t>(place);
  };
  listing[from].block = listing[to].block;
  if (from < to) {
    std::rotate(at(from), at(from + 1), at(to));
  } else {
    std::rotate(at(to), at(from), at(from + 1));
  }
  for (Instruction& each : listing) {
    for (std::size_t& target : each.jumps) {
      if (target > from && target <= to) {
        --target;
      } else if (target > to && target <= from) {
        ++target;
      }
    }
  }
  find_predecessors(listing);
}

// What both arms of a branch start with is hoisted above it, and takes their labels along.
bool undo_hoisting(Listing& listing, std::size_t place) {
  const Instruction& fence = listing[place];
  const auto belongs = [&](const Instruction& each) {
    return is_made_for(fence, each) || is_beside(fence, each);
  };
  const Block block = block_at(listing, place);
  if (std::ranges::any_of(block, belongs)) return false;
  Places arms = successors(listing, &block.back() - listing.data());
  if (arms.size() != 2) return false;
  std::erase_if(
      arms, [&](std::size_t arm) { return std::ranges::none_of(block_at(listing, arm), belongs); });
  if (arms.size() != 1) return false;
  move_fence(listing, place, arms.front());
  return true;
}

// A label can also end up in a tail that its block shares with another.
void undo_merging(Listing& listing, std::size_t place) {
  const auto is_own = [&](const Instruction& each) { return is_made_for(listing[place], each); };
  const auto is_label = [&](const Instruction& each) {
    return each.kind == Kind::fence && each.number == listing[place].number;
  };
  const Block tail = block_at(listing, place);
  if (std::ranges::any_of(tail, is_own)) return;
  for (const std::size_t last : Places(tail.front().predecessors)) {
    const Block block = block_at(listing, last);
    const auto own = std::ranges::find_if(block, is_own);
    if (own == block.end() || std::ranges::any_of(block, is_label)) continue;
    return move_fence(listing, place, &*own - listing.data());
  }
}

void place_in(Block block, unsigned number) {
  const auto label = std::ranges::find_if(block, [&](const Instruction& each) {
    return each.kind == Kind::fence && each.number == number;
  });
  auto place = std::ranges::find_if(
      block, [&](const Instruction& each) { return is_made_for(*label, each); });
  if (place == block.end()) {
    place = std::min(label, std::ranges::find_if(block, [&](const Instruction& each) {
                       return is_beside(*label, each) && each.number > number;
                     }));
    for (auto each = block.begin(); each != block.end(); ++each) {
      if (is_beside(*label, *each) && each->number < number) place = std::max(place, each + 1);
    }
  }
  if (place > label) {
    std::rotate(label, label + 1, place);
  } else {
    std::rotate(place, label, label + 1);
  }
}

}  // namespace

void place_fences(Listing& listing) {
  for (std::size_t place = 0; place < listing.size(); ++place) {
    // After a move, another instruction may have this place.
    while (listing[place].kind == Kind::fence && undo_hoisting(listing, place)) {
    }
  }
  for (std::size_t place = 0; place < listing.size(); ++place) {
    if (listing[place].kind == Kind::fence) undo_merging(listing, place);
  }
  for (std::size_t start = 0; start < listing.size();) {
    const Block block = block_at(listing, start);
    std::set<unsigned> fences;
    for (const Instruction& each : block) {
      if (each.kind == Kind::fence) fences.insert(each.number);
    }
    for (const unsigned number : fences) place_in(block, number);
    start += block.size();
  }
  find_predecessors(listing);
}

}  // namespace cts::audit
