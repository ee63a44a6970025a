// The memory and the launches of one litmus case.
#pragma once

#include "cts/gpu/buffer.hpp"
#include "cts/gpu/kernel.hpp"
#include "plan.hpp"
#include "tally.hpp"

namespace cts::litmus {

KernelId kernel_id(const Spec& test);

class Arena {
 public:
  // Throws DeviceError or Unavailable.
  Arena(const Case& test_case, const Plan& plan);

  // `spec` is the case's, or its control's.
  Observation run(const Spec& spec, Arguments parameters) const;

 private:
  struct Buffers;

  void reset() const;
  void launch(int device_index, Arguments parameters, unsigned threads) const;

  const Case& case_;
  const Plan& plan_;
  Buffers& buffers_;
  std::size_t location_bytes_;
  std::size_t progress_bytes_;
  std::size_t report_bytes_;
};

}  // namespace cts::litmus
