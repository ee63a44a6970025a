#include "cts/compiler/stages.hpp"

#include "cts/commands.hpp"

namespace cts {

Command Stages::back_end(const Command& flags) const {
  Command words = {compiler_.toolchain.compiler_path,
                   "--target=amdgcn-amd-amdhsa",
                   "-mcpu=" + compiler_.toolchain.architectures.front(),
                   "-nogpulib",
                   "-Qunused-arguments",
                   "-fno-crash-diagnostics",
                   "-w"};
  for (const std::string& word : compiler_.module_command(compiler_.flags, Headers::none)) {
    if (word.starts_with("-mcode-object-version") || word.starts_with("-mwavefrontsize")) {
      words.push_back(word);
    }
  }
  words.insert(words.end(), flags.begin(), flags.end());
  words.insert(words.end(), {"-o", "-", "-"});
  return words;
}

const Finished& Stages::remembered(const Command& command, const std::string& input) {
  const std::pair call(command, input);
  if (!memory_.contains(call)) memory_.emplace(call, compiler_.run(command, input));
  return memory_.at(call);
}

const Finished& Stages::ir(const DeviceSource& source) {
  return remembered(with(compiler_.module_command(source.flags, source.headers),
                         {"-g0", "-S", "-emit-llvm", "-o", "-", "-"}),
                    source.text);
}

Finished Stages::with_all(DeviceSource source, Repairs repairs) {
  for (const Repair& repair : repairs) {
    if (repair.edit_source != nullptr) source.text = repair.edit_source(source.text);
  }
  Finished result = ir(source);
  if (result.status != 0) return result;
  Command flags = compiler_.flags;
  for (const Repair& repair : repairs) {
    if (repair.edit_ir != nullptr) result.output = repair.edit_ir(result.output);
    for (const std::string_view flag : split(repair.back_end_flags, " ")) flags.emplace_back(flag);
  }
  flags.insert(flags.end(), {"-g0", "-S", "-Xclang", "-disable-llvm-passes", "-x", "ir"});
  result = remembered(back_end(flags), result.output);
  for (const Repair& repair : repairs) {
    if (repair.edit_assembly != nullptr) result.output = repair.edit_assembly(result.output);
  }
  return result;
}

Finished Stages::assembly(const DeviceSource& source, Repairs repairs) {
  if (Finished result = with_all(source, repairs); result.status == 0) return result;
  std::vector<Repair> accepted;
  for (const Repair& repair : repairs) {
    accepted.push_back(repair);
    if (with_all(source, accepted).status != 0) accepted.pop_back();
  }
  return with_all(source, accepted);
}

Finished Stages::assembled(const Finished& assembly) const {
  return assembly.status != 0 ? assembly
                              : compiler_.run(back_end({"-x", "assembler"}), assembly.output);
}

}  // namespace cts
