// Host threads that carry out the plan's last participant, on the cells that the GPUs use.
#pragma once

#include <atomic>
#include <latch>
#include <span>
#include <thread>
#include <vector>

#include "topics/values/planning/plan.hpp"

namespace cts::values {

class HostParticipant {
 public:
  // Returns once the threads run. They wait a while for a kernel's first change to the cells.
  HostParticipant(const Plan& plan, unsigned char* cells, std::span<Result> results);
  // Call when the kernels have ended: the threads finish what is left without waiting.
  ~HostParticipant();

 private:
  void run(unsigned first_thread, unsigned end_thread);
  void await_change(std::uint32_t offset, Bits from, std::chrono::microseconds patience) const;
  Bits perform(const Step& step) const;
  Bits load(std::uint32_t offset) const;

  const Plan& plan_;
  unsigned char* cells_;
  std::span<Result> results_;
  std::atomic<bool> kernels_ended_ = false;
  std::latch started_{2};
  std::vector<std::jthread> threads_;
};

}  // namespace cts::values
