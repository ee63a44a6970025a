// The one way to call a compiler, so that trouble with the machine never passes for its answer.
#pragma once

#include <atomic>
#include <memory>

#include "cts/errors.hpp"
#include "cts/process.hpp"

namespace cts {

struct MissedDeadline : MachineError {
  using MachineError::MachineError;
};

class Invoker {
 public:
  Invoker() = default;
  explicit Invoker(double seconds) : seconds_(seconds) {}

  // Throws MachineError. Once a call has missed its deadline, all later calls through this invoker
  // and its copies throw at once, or a compiler that hangs would cost a deadline for each.
  Finished operator()(const Command& command, std::string_view input = {}) const;

 private:
  double seconds_ = 0;  // for each call; 0: no deadline
  std::shared_ptr<std::atomic<bool>> has_hung_ = std::make_shared<std::atomic<bool>>();
};

}  // namespace cts
