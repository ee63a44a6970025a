// Which tests a shard runs.
#pragma once

#include <string_view>

#include "cts/runner/options.hpp"

namespace cts {

// The ctest entry that runs a test: its name without its type.
inline std::string_view entry_name(std::string_view test) {
  return test.substr(0, test.find(" - "));
}

// Goes by the entry's name, so that an entry is in one shard, whatever the filters.
// shards.py computes the same key for ctest. If the two differed, entries would run no case and
// turn the run red.
inline bool is_in_shard(std::string_view test, const Options& options) {
  unsigned key = 0;
  for (const unsigned char byte : entry_name(test)) {
    key = (key * 257 + byte) % 1'000'003;
  }
  return key % options.shards + 1 == options.shard;
}

}  // namespace cts
