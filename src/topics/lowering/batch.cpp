#include "batch.hpp"

#include <algorithm>

#include "cts/audit/audit.hpp"
#include "cts/compiler/narrow.hpp"
#include "cts/text.hpp"
#include "topics/lowering/probes/sources.hpp"
#include "topics/lowering/rules/judge.hpp"

namespace cts::lowering {
namespace {

std::string symbol_of(std::size_t index) { return "probe" + std::to_string(index) + '_'; }

// So few compile in less time than the compiler takes to start.
constexpr std::size_t few = 16;

constexpr int invalid_ir = -1;  // in place of an exit status

Outcome judge_failure(const Finished& result, std::size_t kernels, std::string source) {
  constexpr std::size_t most_bytes = 900;
  if (source.size() > most_bytes)
    source.replace(source.rfind('\n', most_bytes), source.npos, "\n...");
  const std::string what = kernels == 1
                               ? concat("this kernel:\n", result.complaint(), '\n', source)
                               : concat("its whole batch of ", kernels,
                                        " kernels, but on no single one:\n", result.complaint());
  if (result.status == invalid_ir) {
    return broke(FailureKind::wrong_ir, {{"valid", "LLVM rejects the IR of " + what}});
  }
  if (result.crashed())
    return failed(FailureKind::compiler_crash, "the compiler crashed on " + what);
  return failed(FailureKind::unexpected_diagnostic, "the compiler gave up on " + what);
}

class Batch {
 public:
  Batch(Compiler& compiler, const std::vector<Check*>& checks)
      : compiler_(compiler), checks_(checks), flags_(checks.front()->flags) {
    if (is_ir()) flags_.emplace_back("-emit-llvm");
  }

  void run() {
    const std::vector<std::size_t> members = take_members();
    if (members.empty()) return;
    if (headers_ != Headers::none && !has_device_libraries()) flags_.emplace_back("-nogpulib");
    const Finished result = compile(members);
    // What fails even without a kernel is not for any of them to answer for.
    const Finished without_kernels = result.status == 0 ? Finished{} : compile({});
    if (without_kernels.status == 0) {
      narrow(members, result,
             {symbol_of, [&](Members group) { return compile(group); },
              [&](Members group, const Finished& finished) { settle(group, finished); }, few});
    } else if (headers_ == Headers::none) {
      settle(members, without_kernels);
    } else {
      compiler_.usable_headers = headers_ == Headers::half_types ? Headers::runtime : Headers::none;
      compiler_.on_unusable_headers = without_kernels;
      run();
    }
  }

 private:
  [[nodiscard]] bool is_ir() const { return checks_.front()->stage == Stage::ir; }

  [[nodiscard]] std::string source(std::size_t member) const {
    return source_of(*checks_[member], compiler_, symbol_of(member));
  }

  [[nodiscard]] Finished compile(Members members) {
    std::string text = prelude(headers_, compiler_.release);
    for (const std::size_t member : members) text += source(member);
    const Command command = compiler_.command(flags_, headers_);
    if (!is_ir() && !compiler_.release.cuda) {
      audit::Compilation compilation = audit::compile_numbered(
          compiler_.run, command, compiler_.toolchain.architectures.front(), text);
      code_[{members.begin(), members.end()}] = compilation.code;
      // IR that is invalid cannot be read again, but may still become machine code in one go.
      if (compilation.code || compilation.ending.crashed()) return compilation.ending;
    }
    Finished result = compiler_.run(command, text);
    if (result.status != 0 || !is_ir()) return result;
    const Finished verified = compiler_.verify(result.output);
    return verified.status == 0 ? result : Finished{invalid_ir, {}, verified.errors};
  }

  // Settles the checks whose headers are of no use, and chooses the headers for the others.
  std::vector<std::size_t> take_members() {
    std::vector<std::size_t> members;
    headers_ = Headers::none;
    for (std::size_t i = 0; i < checks_.size(); ++i) {
      if (checks_[i]->headers() <= compiler_.usable_headers) {
        headers_ = std::max(headers_, checks_[i]->headers());
        members.push_back(i);
      } else if (const Finished& ending = compiler_.on_unusable_headers; ending.crashed()) {
        checks_[i]->outcome =
            failed(FailureKind::compiler_crash,
                   concat("the compiler crashed on HIP's headers:\n", ending.complaint()));
      } else if (compiler_.usable_headers == Headers::none) {
        checks_[i]->outcome = skipped(Reason::headers_unusable,
                                      "the compiler cannot find or compile the runtime headers");
      } else {
        checks_[i]->outcome = skipped(Reason::headers_unusable,
                                      "the compiler cannot compile the headers of 16-bit floats");
      }
    }
    return members;
  }

  // Few wrappers need them, and the driver's complaint says how to do without.
  [[nodiscard]] bool has_device_libraries() const {
    Command dry_run = compiler_.command(flags_, headers_);
    dry_run.emplace_back("-###");
    return !contains(compiler_.run(dry_run).errors, "-nogpulib");
  }

  void settle(Members members, const Finished& result) {
    const auto code = std::move(code_[{members.begin(), members.end()}]);
    const IrModule module(is_ir() ? std::string_view(result.output) : "");
    const auto kernels_in = compiler_.release.cuda ? ptx_kernels_in : audit::functions_in;
    auto kernels = kernels_in(is_ir() ? "" : std::string_view(result.output));
    for (const std::size_t member : members) {
      Check& check = *checks_[member];
      const std::string symbol = symbol_of(member);
      const std::string_view body = code ? code->body_of(symbol) : kernels[symbol];
      if (result.status > 0 && !result.crashed() && check.probes.front().may_be_rejected()) {
        check.outcome = passed(1);
      } else if (result.status != 0) {
        check.outcome = judge_failure(result, members.size(), source(member));
      } else if (is_ir() ? !module.functions().contains(symbol) : body.empty()) {
        check.outcome = failed(FailureKind::nothing_ran, "the compiler's output lacks the kernel");
      } else if (is_ir()) {
        check.outcome = judge_ir(check, compiler_, module.with_callees(symbol));
      } else {
        check.outcome = code ? judge_code(check, compiler_, body, code->listing_of(symbol))
                             : judge_assembly(check, compiler_, body);
      }
    }
  }

  Compiler& compiler_;
  const std::vector<Check*>& checks_;
  Command flags_;
  Headers headers_ = Headers::none;
  std::map<std::vector<std::size_t>, std::shared_ptr<audit::Compiled>> code_;  // AMDGPU's, by group
};

}  // namespace

void compile_and_judge(Compiler& compiler, const std::vector<Check*>& checks) {
  Batch(compiler, checks).run();
}

}  // namespace cts::lowering
