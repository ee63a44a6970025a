// --work: what scripts/run-tests asks of one process, as a JSON object on standard input.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cts {

struct Work {
  // How far an earlier process, which died, got with a case.
  struct Earlier {
    std::optional<std::uint64_t> next_iteration;  // none if the case has ended
    bool ran = false;                             // it did more than skip
    bool failed = false;
  };

  std::vector<std::string> tests;
  std::string record;  // the file to write
  bool only_compiles = false;
  bool only_unended = false;  // runs the cases that the death broke off, one at a time
  bool needs_gpu = false;     // the GPU has to have come back from that death
  std::map<std::string, std::map<std::string, Earlier>> earlier;  // by test and case
  // A timed run goes round its tests. Each round has new seeds, and twice as many as the last.
  std::optional<double> seconds;
  bool only_quick = false;  // the pass at level quick with which such a run starts
  unsigned round = 0;
};

// Throws BadInput.
Work read_work();

// --device-index all and --duration need several processes, and one that outlives their crashes.
// Replaces this process by scripts/run-tests, or throws BadInput.
[[noreturn]] void hand_over_to_driver(int argc, char** argv);

}  // namespace cts
