// Counts how a litmus test's instances ended, and judges it beside its control. Pure host code.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "cts/litmus/abi.hpp"
#include "cts/outcome.hpp"

namespace cts::litmus {

// What one launch left.
struct Observation {
  std::vector<std::uint8_t> reports;  // an array of instances for each party
  std::vector<Word> cells;            // only for a shape that is judged by its final values
};

class Tally {
 public:
  // The values in the order of the shape's `observed`.
  using Values = std::vector<unsigned>;

  explicit Tally(const Spec& spec) : spec_(spec) {}

  void add(const Observation& seen, const Parameters& parameters);

  std::map<Values, std::uint64_t> outcomes() const;
  // Instances that some party did not report on.
  std::uint64_t unreported() const;
  // Whether there was an instance whose parties met, and in which the shape's premise held.
  bool tested_something() const;
  const Shape& shape() const { return info(spec_.shape); }

 private:
  // An instance's reports, a byte for each party, and then one with its final values.
  using Reports = std::uint32_t;

  unsigned status_of(Reports reports) const;
  Values values_of(Reports reports) const;

  Spec spec_;
  std::map<Reports, std::uint64_t> counts_;
};

Outcome judge(const Tally& test, const Tally& control);

}  // namespace cts::litmus
