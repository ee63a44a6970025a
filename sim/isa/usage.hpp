// Which registers an instruction names, and what it does to the counters. With these hipsim stops a
// wave that uses a load's register before it has waited for the load.
#pragma once

#include <optional>
#include <string>

#include "machine/wave.hpp"

namespace hipsim {

class Usage {
 public:
  Usage() = default;
  Usage(const std::string& text, const Architecture& architecture);

  // Comes before the instruction's action. Refuses a register whose load is outstanding.
  void account(Wave& wave) const {
    if ((summary_ & wave.counters.summary()) != 0) check(wave);
    if (counter_ || !limits_.empty()) count(wave);
  }

  bool is_wait() const { return !limits_.empty(); }
  // Empty unless it is a memory instruction. A flat one counts on the LDS counter too.
  std::optional<Counter> counter() const { return counter_; }
  Registers result() const { return result_; }

 private:
  void check(const Wave& wave) const;
  void count(Wave& wave) const;

  std::vector<Registers> operands_;
  Registers result_{};
  u64 summary_ = 0;
  u64 result_summary_ = 0;
  std::optional<Counter> counter_;
  // For a flat instruction, the register with the upper half of its addresses.
  std::optional<unsigned> flat_address_;
  // How many instructions a wait leaves outstanding.
  std::vector<std::pair<Counter, u64>> limits_;
};

}  // namespace hipsim
