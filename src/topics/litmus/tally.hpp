// Counts how a litmus test's instances ended, and judges it beside its control. Pure host code.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "cts/abi/litmus.hpp"
#include "cts/runner/outcome.hpp"

namespace cts::litmus {

// What one launch left.
struct Observation {
  std::vector<std::uint8_t> reports;  // an array of instances for each thread
  std::vector<Word> locations;        // only for a litmus test that is judged by its final values
};

class Tally {
 public:
  // The values in the order of the litmus test's `observed`.
  using Values = std::vector<unsigned>;

  explicit Tally(const Spec& spec) : spec_(spec) {}

  void add(const Observation& seen, const Arguments& parameters);

  std::map<Values, std::uint64_t> outcomes() const;
  // Instances that some thread did not report on.
  std::uint64_t unreported() const;
  // Whether there was an instance whose threads met, and in which the litmus test's premise held.
  bool tested_something() const;
  const Litmus& litmus() const { return info(spec_.litmus); }

 private:
  // An instance's reports, a byte for each thread, and then one with its final values.
  using Reports = std::uint32_t;

  unsigned status_of(Reports reports) const;
  Values values_of(Reports reports) const;

  Spec spec_;
  std::map<Reports, std::uint64_t> counts_;
};

Outcome judge(const Tally& test, const Tally& control);

}  // namespace cts::litmus
