#include <utility>

#include "cts/words.hpp"
#include "instructions.hpp"
#include "ir.hpp"

namespace cts::lowering {
namespace {

// CUDA's headers spell the atomics on 16-bit floats in PTX.
std::optional<IrAtomic> read_inline_ptx(std::string_view text) {
  for (const std::string_view word : split(between(text, "\"", "\""), " {;")) {
    const Instruction instruction = read_ptx_instruction(word);
    if (instruction.kind != Instruction::Kind::atomic) continue;
    IrAtomic atomic;
    for (const std::string_view part : instruction.words) {
      if (!audit::operation_named(part).empty()) atomic.operation = audit::operation_named(part);
    }
    if (has(instruction.words, "noftz")) atomic.operation.insert(0, 1, 'f');
    atomic.scope = ptx_scope(instruction);
    return atomic;
  }
  return std::nullopt;
}

void read_line(std::string_view line, std::string_view module, IrFunction& function) {
  const std::string_view text = line.starts_with('%') ? line.substr(line.find(" = ") + 3) : line;
  const bool is_assembly = contains(text, "call ") && contains(text, " asm ");
  std::optional<IrAtomic> atomic =
      is_assembly ? read_inline_ptx(text) : audit::read_ir_atomic(text, module);
  if (contains(text, "call ") && !is_assembly) {
    const std::string_view callee = between(text, " @", "(");
    if (!callee.empty() && !callee.starts_with("llvm.")) function.callees.emplace(callee);
  }
  if (!atomic) return;
  atomic->text = text;
  function.atomics.push_back(std::move(*atomic));
}

}  // namespace

IrModule::IrModule(std::string_view text) {
  IrFunction* current = nullptr;
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with("define ")) {
      current = &functions_[std::string(between(line, " @", "("))];
    } else if (line.starts_with('}')) {
      current = nullptr;
    } else if (current != nullptr) {
      read_line(trimmed(line), text, *current);
    }
  }
}

IrFunction IrModule::with_callees(const std::string& name) const {
  IrFunction whole;
  std::set<std::string> seen = {name};
  for (std::vector<const IrFunction*> pending = {&functions_.at(name)}; !pending.empty();) {
    const IrFunction& function = *pending.back();
    pending.pop_back();
    whole.atomics.insert(whole.atomics.end(), function.atomics.begin(), function.atomics.end());
    for (const std::string& callee : function.callees) {
      const auto definition = functions_.find(callee);
      if (definition == functions_.end()) {
        whole.callees.insert(callee);
      } else if (seen.insert(callee).second) {
        pending.push_back(&definition->second);
      }
    }
  }
  return whole;
}

}  // namespace cts::lowering
