// The memory and the launches of one litmus case.
#pragma once

#include "cts/gpu/gpu.hpp"
#include "plan.hpp"
#include "tally.hpp"

namespace cts::litmus {

KernelId kernel_id(const Spec& test);

class Arena {
 public:
  // Throws DeviceError or Unavailable.
  Arena(Gpu& gpu, const Case& test_case, const Plan& plan);

  // `spec` is the case's, or its control's.
  Observation run(const Spec& spec, Arguments parameters) const;

 private:
  Buffer& buffer_for(std::string_view name, Memory memory = Memory::device) const;
  void wait_for(int device_index) const;
  void reset() const;
  void launch(int device_index, Arguments parameters, unsigned threads) const;

  Gpu& gpu_;
  const Case& case_;
  const Plan& plan_;
  Buffer& locations_;
  Buffer& progress_;
  Buffer& roles_ = buffer_for("litmus roles");
  Buffer& reports_ = buffer_for("litmus reports");
  Buffer& scratch_ = buffer_for("litmus scratch");
  std::size_t location_bytes_;
  std::size_t progress_bytes_;
  std::size_t report_bytes_;
};

}  // namespace cts::litmus
