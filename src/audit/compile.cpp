#include "cts/audit/audit.hpp"
#include "cts/commands.hpp"
#include "cts/text.hpp"

namespace cts::audit {
namespace {

// What the driver tells the back end, whether that comes from flags, a script or a config file.
Command back_end_options(const Invoker& run, const Command& command) {
  for (const Command& job : jobs_of(run, command)) {
    if (job.size() < 2 || job[1] != "-cc1") continue;
    Command options;
    for (std::size_t i = 0; i + 1 < job.size(); ++i) {
      if (job[i] == "-mllvm") {
        options.insert(options.end(), {job[i], job[i + 1]});
      } else if (job[i] == "-target-feature") {
        options.insert(options.end(), {"-Xclang", job[i], "-Xclang", job[i + 1]});
      } else if (job[i].starts_with("-O") || job[i].starts_with("-mcode-object-version=")) {
        options.push_back(job[i]);
      }
    }
    return options;
  }
  throw MachineError(command.front() +
                     " names no front end with -###, so it cannot be run in stages");
}

}  // namespace

Compilation compile_numbered(const Invoker& run, const Command& command, const std::string& target,
                             std::string_view input) {
  // The order of each value's uses is kept, or the back end would make slightly different code.
  Finished front = run(with(command, {"-emit-llvm", "-Xclang", "-emit-llvm-uselists"}), input);
  if (front.status != 0) return {std::move(front), nullptr};
  if (!contains(front.output, "target triple = \"amdg")) {
    throw MachineError(command.front() + " reported success, but gave no IR for an AMD GPU");
  }
  const auto ir = std::make_shared<const NumberedIr>(std::move(front.output));
  const Command options = back_end_options(run, command);
  const Command back_end = {command.front(),
                            "--target=amdgcn-amd-amdhsa",
                            "-mcpu=" + target,
                            "-nogpulib",
                            "-Qunused-arguments",
                            "-fno-crash-diagnostics",
                            "-w",
                            "-S",
                            "-fverbose-asm",
                            "-Xclang",
                            "-disable-llvm-passes",
                            "-mllvm",
                            "-use-unknown-locations=Enable"};
  Finished back = run(with(with(back_end, options), {"-x", "ir", "-o", "-", "-"}), ir->text());
  if (back.status != 0) return {std::move(back), nullptr};
  auto code = std::make_shared<Compiled>(ir, std::move(back.output),
                                         models_of(architecture_of(target)), options);
  return {{}, std::move(code)};
}

}  // namespace cts::audit
