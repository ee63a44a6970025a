// A wave's counters of outstanding memory instructions, and the registers that those will write.
#pragma once

#include <array>
#include <vector>

#include "basics.hpp"

namespace hipsim {

struct Instruction;

// gfx12's names. Before it, LDS and scalar share lgkmcnt; on gfx9, stores count as loads.
enum Counter : u8 { load_counter, store_counter, lds_counter, scalar_counter, counter_count };

// A range of half registers: the vector registers', and after them the scalar ones'.
struct Registers {
  u16 first = 0;
  u16 count = 0;

  bool overlaps(Registers other) const {
    return first < other.first + other.count && other.first < first + count;
  }
};

// An instruction's place in the order of one counter.
struct Ticket {
  Counter counter = load_counter;
  u64 number = 0;
};

class Counters {
 public:
  // A result that no wait has covered yet.
  struct Result {
    Ticket ticket;
    Registers registers;
    // A hash of the registers, in which most pairs of instructions have no bit in common.
    u64 summary;
    const Instruction* instruction;
  };

  void reset() {
    completed_ = issued_;
    results_.clear();
    summary_ = 0;
  }

  void issue(Counter counter) { ++issued_[counter]; }
  Ticket last(Counter counter) const { return {counter, issued_[counter]}; }
  void expect(const Result& result) {
    results_.push_back(result);
    summary_ |= result.summary;
  }

  // Scalar loads return in any order, so only a wait for all of them covers any.
  void wait(Counter counter, u64 left) {
    if (issued_[counter] - completed_[counter] <= left) return;
    if (counter == scalar_counter && left != 0) return;
    completed_[counter] = issued_[counter] - left;
    std::erase_if(results_, [&](const Result& result) { return covers(result.ticket); });
    summary_ = 0;
    for (const Result& result : results_) summary_ |= result.summary;
  }

  bool covers(Ticket ticket) const { return ticket.number <= completed_[ticket.counter]; }
  const std::vector<Result>& results() const { return results_; }
  u64 summary() const { return summary_; }

 private:
  std::array<u64, counter_count> issued_{};
  std::array<u64, counter_count> completed_{};
  std::vector<Result> results_;
  u64 summary_ = 0;
};

}  // namespace hipsim
