#include "cts/invoker.hpp"

#include <system_error>

#include "cts/text.hpp"

namespace cts {

Finished Invoker::operator()(const Command& command, std::string_view input) const {
  Finished result{.missed_deadline = *has_hung_};
  try {
    if (!result.missed_deadline) result = run_process(command, input, Child::tool, seconds_);
  } catch (const std::system_error& error) {
    throw MachineError(concat(command.front(), " could not be started: ", error.code().message()));
  }
  if (result.missed_deadline) {
    *has_hung_ = true;
    throw MissedDeadline(concat("the compiler was stopped at its deadline of ", seconds_,
                                " s, and is not called again"));
  }
  const std::string trouble = result.trouble();
  if (!trouble.empty()) throw MachineError(concat(command.front(), ' ', trouble));
  return result;
}

}  // namespace cts
