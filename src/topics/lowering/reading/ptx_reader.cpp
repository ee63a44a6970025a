#include "instructions.hpp"

namespace cts::lowering {

std::map<std::string_view, std::string_view> ptx_kernels_in(std::string_view file) {
  std::map<std::string_view, std::string_view> kernels;
  std::string_view* body = nullptr;
  for (const std::string_view line : split(file, "\n")) {
    if (contains(line, ".entry ")) {
      body = &kernels[trimmed(between(line, ".entry", ",("))];
      *body = line;
    } else if (contains(line, ".func")) {
      body = nullptr;
    } else if (body != nullptr) {
      *body = {body->begin(), line.end()};
    }
  }
  return kernels;
}

Listing read_ptx(std::string_view body) {
  Listing listing;
  audit::Labels labels;
  for (const std::string_view line : split(body, "\n")) {
    const std::string_view text = trimmed(line.substr(0, line.find("//")));
    if (text.ends_with(':')) {
      labels[text.substr(0, text.size() - 1)] = listing.size();
    } else if (!text.empty() && !text.starts_with('.')) {
      listing.push_back(read_ptx_instruction(text));
    }
  }
  resolve_labels(listing, labels);
  return listing;
}

Instruction read_ptx_instruction(std::string_view text) {
  Instruction instruction;
  instruction.text = text;
  const Words tokens = split(text, " \t,;{");
  const bool is_predicated = text.starts_with('@');
  if (tokens.size() <= (is_predicated ? 1U : 0U)) return instruction;
  const Words& words = instruction.words = split(tokens[is_predicated ? 1 : 0], ".:");
  if (words.empty() || has(words, "param") || has(words, "local")) return instruction;

  const std::string_view mnemonic = words[0];
  if (mnemonic == "ld") instruction.kind = Instruction::Kind::load;
  if (mnemonic == "st") instruction.kind = Instruction::Kind::store;
  if (mnemonic == "atom" || mnemonic == "red") instruction.kind = Instruction::Kind::atomic;
  if (mnemonic == "fence" || mnemonic == "membar") instruction.kind = Instruction::Kind::fence;
  if (mnemonic == "call") instruction.kind = Instruction::Kind::call;
  if (mnemonic == "ret" || mnemonic == "exit") instruction.kind = Instruction::Kind::end;
  if (mnemonic == "bra") instruction.target = tokens.back();
  instruction.falls_through =
      is_predicated || (mnemonic != "bra" && instruction.kind != Instruction::Kind::end);
  if (!instruction.is_access()) return instruction;

  instruction.space = has(words, "shared") ? Space::shared : Space::generic;
  if (has(words, "global")) instruction.space = Space::global;
  if (!has(words, "v2") && !has(words, "v4")) {
    instruction.width = leading_number(words.back().substr(1));
  }
  instruction.returns = mnemonic == "ld" || mnemonic == "atom";
  return instruction;
}

Scope ptx_scope(const Instruction& instruction) {
  const Words& words = instruction.words;
  // The memory model takes a volatile access for a relaxed one at system scope.
  if (has(words, "sys") || has(words, "volatile")) return Scope::system;
  if (has(words, "gpu") || has(words, "gl")) return Scope::agent;
  if (has(words, "cluster")) return Scope::cluster;
  if (has(words, "cta")) return Scope::workgroup;
  return instruction.kind == Instruction::Kind::atomic ? Scope::agent : Scope::singlethread;
}

}  // namespace cts::lowering
