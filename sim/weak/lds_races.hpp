// Finds two accesses to one block's LDS, by different waves, that nothing orders.
//
// An atomic load or store of LDS is the same instruction as a plain one. So a race that looks like
// the use of a flag is taken for one: it is not reported, and it orders the two waves.
#pragma once

#include "weak/block_order.hpp"
#include "weak/reports.hpp"

namespace hipsim::weak {

class LdsRaces {
 public:
  LdsRaces(const Block& block, BlockOrder& order, Reports& reports)
      : block_(block), order_(order), reports_(reports), words_((block.lds.size() + 3) / 4) {}

  // After a request has taken effect on LDS for these lanes.
  void see(unsigned wave, const Request& request, u64 lanes);
  // Once the block has shown which words it polls.
  void report_suspects();

 private:
  enum class Kind : u8 { load, store, atomic };

  // One lane's access to one word.
  struct Access {
    const Instruction* instruction;
    // If it is late, the time of the signal that should have waited for it.
    u64 time;
    Kind kind;
    u8 wave;
    u8 lane = 0;
    // A bit for each byte.
    u8 bytes = 0;
    bool is_late = false;
    // Of all the instruction's lanes.
    bool has_one_address = true;
    bool has_one_value = true;
    // Of an atomic.
    bool returns = false;
    bool adds = false;
    // A write before which the bytes had no value that a program can rely on.
    bool is_first = false;
    // A store that could set a flag, or a load that got its value from one.
    bool is_like_flag = false;
  };

  struct Word {
    // The writes since a store last changed it, and each wave's last load.
    std::vector<Access> accesses;
    u32 value = 0;
    bool is_polled = false;
  };

  struct Suspect {
    Finding finding;
    // Null if the race is certain, and so has been reported.
    const Word* word;
  };

  void see_word(Word& word, Access access);
  void check_landing(const Word& word, const Access& late);
  void check_load(const Word& word, Access& load);
  void check_atomic(const Word& word, const Access& atomic);
  void check_store(const Word& word, const Access& store);
  bool is_ordered(const Access& earlier, const Access& later) const {
    return order_.follows(later.wave, earlier.wave, earlier.time);
  }
  bool races(const Access& earlier, const Access& later) const {
    return (earlier.bytes & later.bytes) != 0 && !is_ordered(earlier, later);
  }
  void suspect(const Word& word, const Access& earlier, const Access& later, bool had_not_landed);

  const Block& block_;
  BlockOrder& order_;
  Reports& reports_;
  std::vector<Word> words_;
  std::vector<Suspect> suspects_;
};

}  // namespace hipsim::weak
