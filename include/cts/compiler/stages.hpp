// Compiles for an AMD GPU in stages, so that the IR and the assembly can be repaired in between.
#pragma once

#include <map>

#include "cts/compiler/compiler.hpp"
#include "cts/compiler/repairs.hpp"

namespace cts {

struct DeviceSource {
  std::string text;
  Command flags;
  Headers headers;
};

// Most repairs leave the input of most stages as it was, so it keeps what it has made. All of it
// throws MachineError.
class Stages {
 public:
  explicit Stages(const Compiler& compiler) : compiler_(compiler) {}

  const Finished& ir(const DeviceSource& source);

  // A repair that this compiler rejects is left out, and does not stop the others.
  Finished assembly(const DeviceSource& source, Repairs repairs);

  // What a Module loads. A failure of the stage before is passed on.
  [[nodiscard]] Finished assembled(const Finished& assembly) const;

  void forget() { memory_.clear(); }

 private:
  Finished with_all(DeviceSource source, Repairs repairs);
  [[nodiscard]] Command back_end(const Command& flags) const;
  const Finished& remembered(const Command& command, const std::string& input);

  const Compiler& compiler_;
  std::map<std::pair<Command, std::string>, Finished> memory_;
};

}  // namespace cts
