// Checks that machine code keeps the order that its IR, or its own instructions, ask for.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "cts/audit/numbered_ir.hpp"
#include "cts/audit/rules.hpp"
#include "cts/invoker.hpp"

namespace cts::audit {

struct Diagnostic {
  struct Line {
    std::string text;
    std::vector<SourceLine> source;
  };

  std::string rule;
  std::string circumstance;
  std::string doubt;
  std::string detail;
  std::string kernel;
  std::vector<SourceLine> source;
  std::vector<Line> code;  // the instructions on the way that bear on the rule
};

// It counts the atomics, fences and barriers of a source, or the cache operations of a binary.
struct Report {
  std::vector<Diagnostic> diagnostics;
  std::size_t judged = 0;
  std::map<std::string_view, std::size_t> not_judged;  // by the reason
};

// `disassembly` is llvm-objdump's, of any number of functions.
Report audit_disassembly(std::string_view disassembly, const MemoryModel& model);

// A file of assembly, with the IR that it was compiled from.
class Compiled {
 public:
  // `models` are those of the target, and `options` those of the back end.
  Compiled(std::shared_ptr<const NumberedIr> ir, std::string assembly,
           std::vector<const MemoryModel*> models, Command options = {});
  Compiled(const Compiled&) = delete;
  Compiled& operator=(const Compiled&) = delete;

  // The kernels, and the functions that nothing in the file calls.
  [[nodiscard]] std::vector<std::string_view> roots() const;

  [[nodiscard]] const std::shared_ptr<const NumberedIr>& ir() const { return ir_; }

  // Its assembly; empty if the file lacks it.
  [[nodiscard]] std::string_view body_of(std::string_view function) const;

  // With all that it calls, and with every instruction's demand.
  Listing listing_of(std::string_view root);

  Report audit(const std::vector<std::string_view>& roots);

 private:
  struct Function {
    Listing listing;
    std::set<unsigned> lost;
  };

  const Function& function(std::string_view name);
  [[nodiscard]] std::vector<std::string_view> with_callees(std::string_view root) const;
  [[nodiscard]] const MemoryModel& model_of(std::string_view root) const;

  std::shared_ptr<const NumberedIr> ir_;
  std::string assembly_;
  std::vector<const MemoryModel*> models_;
  Command options_;
  unsigned wave_size_;
  std::map<std::string_view, std::string_view> bodies_;
  std::map<std::string_view, Function> functions_;
};

struct Compilation {
  Finished ending;                 // of the stage that came last
  std::shared_ptr<Compiled> code;  // none if that failed
};

// Runs the compiler's two halves apart, and numbers the IR between them. `command` would compile
// HIP to assembly on standard output, for one target that has rules. Throws MachineError.
Compilation compile_numbered(const Invoker& run, const Command& command, const std::string& target,
                             std::string_view input = {});

}  // namespace cts::audit
