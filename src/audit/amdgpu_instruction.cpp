// Reads one AMDGPU instruction, in the spellings of gfx9 to gfx12.
#include <utility>

#include "cts/audit/listing.hpp"

namespace cts::audit {
namespace {

using Kind = Instruction::Kind;

constexpr std::pair<std::string_view, Counter> counters[] = {
    {"vmcnt", Counter::vector},       {"loadcnt", Counter::vector},
    {"vscnt", Counter::vector_store}, {"storecnt", Counter::vector_store},
    {"lgkmcnt", Counter::shared},     {"dscnt", Counter::shared},
    {"kmcnt", Counter::scalar},       {"asynccnt", Counter::async},
    {"tensorcnt", Counter::tensor}};

constexpr std::pair<std::string_view, unsigned> widths[] = {
    {"byte", 8},   {"ubyte", 8},   {"sbyte", 8},   {"b8", 8},       {"u8", 8},    {"i8", 8},
    {"short", 16}, {"ushort", 16}, {"sshort", 16}, {"b16", 16},     {"u16", 16},  {"i16", 16},
    {"dword", 32}, {"b32", 32},    {"b64", 64},    {"dwordx2", 64}, {"b128", 128}};

// The first prefix that fits counts.
constexpr std::pair<std::string_view, Kind> kinds[] = {{"buffer_wbl2", Kind::write_back},
                                                       {"global_wb", Kind::write_back},
                                                       {"buffer_wbinvl1", Kind::invalidate},
                                                       {"buffer_inv", Kind::invalidate},
                                                       {"buffer_gl", Kind::invalidate},
                                                       {"global_inv", Kind::invalidate},
                                                       {"s_barrier", Kind::barrier},
                                                       {"s_swappc", Kind::call},
                                                       {"s_call", Kind::call},
                                                       {"s_swap_pc", Kind::call},
                                                       {"s_set_pc", Kind::leave},
                                                       {"s_setpc", Kind::leave},
                                                       {"s_add_pc", Kind::leave},
                                                       {"s_load", Kind::scalar_load},
                                                       {"s_endpgm", Kind::end}};

void read_wait(Instruction& wait, const Words& parts) {
  const auto limit = [&](std::string_view name, unsigned count) {
    for (const auto& [spelling, counter] : counters) {
      if (spelling == name) wait.waits[static_cast<int>(counter)] = count;
    }
  };
  const std::string_view last = wait.words.back();
  if (wait.text == "s_waitcnt 0" || wait.text == "s_wait_idle") {
    limit("vmcnt", 0);
    limit("lgkmcnt", 0);
    if (wait.text == "s_wait_idle") limit("storecnt", 0);
  } else if (parts.size() == 2) {  // s_waitcnt vmcnt(0) lgkmcnt(1)
    for (const std::string_view word : wait.words) {
      limit(word.substr(0, word.find('(')), leading_number(between(word, "(", ")")));
    }
  } else if (parts.size() == 3) {  // s_waitcnt_vscnt null, 0x0 or s_wait_dscnt 0x1
    limit(parts[2], leading_number(last));
  } else if (parts.size() == 4) {  // s_wait_loadcnt_dscnt 0x100
    limit(parts[2], leading_number(last) >> 8);
    limit(parts[3], leading_number(last) & 0xff);
  }
}

void read_access(Instruction& access, const Words& parts) {
  if (parts[1].starts_with("load") || parts[1].starts_with("read")) {
    access.kind = Kind::load;
  } else if (parts[1] == "store" || parts[1].starts_with("write")) {
    access.kind = Kind::store;
  } else if (!contains(parts[1], "permute") && parts[1] != "swizzle" && parts[1] != "nop") {
    access.kind = Kind::atomic;
  }
  if (has(parts, "prefetch")) access.kind = Kind::other;
  if (parts[0] == "buffer") access.space = Space::buffer;
  if (parts[0] == "global") access.space = Space::global;
  if (parts[0] == "flat") access.space = Space::generic;
  if (parts[0] == "ds") access.space = Space::shared;
  for (const auto& [spelling, width] : widths) {
    if (has(parts, spelling)) access.width = width;
  }
  if (has(parts, "2addr") || contains(parts[1], "2")) access.width = 0;  // two accesses in one
  access.returns = has(access.words, "glc") || has(access.words, "sc0") ||
                   contains(access.text, "_RETURN") || has(parts, "rtn");
}

}  // namespace

Instruction read_amdgpu_instruction(std::string_view text) {
  Instruction instruction;
  instruction.text = text;
  if (text.empty() || text.starts_with("v_")) return instruction;
  instruction.words = split(text, " ,\t");
  const std::string_view mnemonic = instruction.words.empty() ? "" : instruction.words[0];
  const Words parts = split(mnemonic, "_");
  for (const auto& [prefix, kind] : kinds) {
    if (!mnemonic.starts_with(prefix)) continue;
    instruction.kind = kind;
    instruction.falls_through = kind != Kind::end && kind != Kind::leave;
    // By LLVM's calling convention, only vector stores can be outstanding across a call. The
    // program itself waits for an asynchronous transfer.
    if (kind == Kind::call) instruction.waits = {0, std::nullopt, 0, 0, 0, 0};
    return instruction;
  }
  if (has(parts, "lds") || has(instruction.words, "lds")) {
    instruction.kind = Kind::transfer;
  } else if (mnemonic.starts_with("s_wait")) {
    read_wait(instruction, parts);
  } else if (mnemonic == "s_branch" || mnemonic.starts_with("s_cbranch")) {
    instruction.target = instruction.words.back();
    instruction.falls_through = mnemonic != "s_branch";
  } else if (parts.size() > 1 && has({"global", "flat", "ds", "buffer", "scratch"}, parts[0])) {
    read_access(instruction, parts);
  }
  return instruction;
}

}  // namespace cts::audit
