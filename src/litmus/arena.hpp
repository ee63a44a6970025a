// The memory and the launches of one litmus case.
#pragma once

#include "../device/buffer.hpp"
#include "plan.hpp"
#include "tally.hpp"

namespace cts::litmus {

class Arena {
 public:
  // Throws DeviceError or Unavailable.
  Arena(const Case& test_case, const Plan& plan);

  // `spec` is the case's, or its control's.
  Observation run(const Spec& spec, Parameters parameters) const;

 private:
  struct Buffers;

  void reset() const;
  void launch(int device_index, Parameters parameters, unsigned parties) const;

  const Case& case_;
  const Plan& plan_;
  Buffers& buffers_;
  std::size_t cell_bytes_;
  std::size_t progress_bytes_;
  std::size_t report_bytes_;
};

}  // namespace cts::litmus
