// Reads PTX, and checks its atomics against the PTX ISA's release and acquire patterns.
#include <algorithm>

#include "code_rules.hpp"
#include "cts/text.hpp"
#include "topics/lowering/reading/paths.hpp"

namespace cts::lowering {
namespace {

using Kind = Instruction::Kind;

bool is_sc_fence(const Instruction& each) {
  return each.kind == Kind::fence && (each.words[0] == "membar" || has(each.words, "sc"));
}

// `side` is "acquire" or "release". A fence that names neither is both.
bool orders(const Instruction& each, std::string_view side) {
  if (has(each.words, side) || has(each.words, "acq_rel")) return true;
  return each.kind == Kind::fence && !has(each.words, "acquire") && !has(each.words, "release");
}

bool acquires(const Listing& listing, std::size_t place, const Step& fence) {
  // A reduction reads nothing, so no fence can make it an acquire.
  if (!listing[place].returns) return false;
  if (orders(listing[place], "acquire")) return true;
  for (std::size_t end = 0; end < listing.size(); ++end) {
    if (listing[end].kind == Kind::end && !on_every_path(listing, place, {fence}, end))
      return false;
  }
  return true;
}

void check_atomic(const Probe& probe, const Listing& listing, std::size_t place,
                  Violations& found) {
  const Instruction& atomic = listing[place];
  const Scope scope = atomic.space == Space::shared ? std::min(probe.access.scope, Scope::workgroup)
                                                    : probe.access.scope;
  if (scope == Scope::singlethread) return;
  const auto require = [&](bool holds, std::string_view rule, std::string_view lack) {
    if (!holds) found.push_back({rule, concat('`', atomic.text, "` ", lack)});
  };
  const auto fence = [scope](std::string_view side) -> Step {
    return {[=](const Instruction& each) {
      return each.kind == Kind::fence && ptx_scope(each) >= scope &&
             (side == "sc" ? is_sc_fence(each) : orders(each, side));
    }};
  };
  require(ptx_scope(atomic) >= scope, "scope", "has too narrow a scope");
  if (ptx_scope(atomic) < scope) found.back().scope = ptx_scope(atomic);
  if (probe.releases()) {
    require(orders(atomic, "release") || on_every_path(listing, {}, {fence("release")}, place),
            "order", "is not a release, and follows no release fence");
  }
  if (probe.acquires()) {
    require(acquires(listing, place, fence("acquire")), "order",
            "is not an acquire, and no acquire fence follows it");
  }
  if (probe.access.order == Order::seq_cst && (probe.fence == nullptr || !probe.acquires())) {
    Places stores;
    if (probe.follows_store())
      stores = accesses(listing, Kind::store, probe.neighbours_space(), probe.width());
    const auto start = stores.empty() ? std::nullopt : std::optional(stores.front());
    require(!start || !can_reach(listing, place, *start), "program-order", "precedes the store");
    require(on_every_path(listing, start, {fence("sc")}, place), "order",
            "follows no fence.sc of its scope");
  }
}

}  // namespace

Instruction read_ptx_instruction(std::string_view text) {
  Instruction instruction;
  instruction.text = text;
  const Words tokens = split(text, " \t,;{");
  const bool is_predicated = text.starts_with('@');
  if (tokens.size() <= (is_predicated ? 1U : 0U)) return instruction;
  const Words& words = instruction.words = split(tokens[is_predicated ? 1 : 0], ".:");
  if (words.empty() || has(words, "param") || has(words, "local")) return instruction;

  const std::string_view mnemonic = words[0];
  if (mnemonic == "ld") instruction.kind = Kind::load;
  if (mnemonic == "st") instruction.kind = Kind::store;
  if (mnemonic == "atom" || mnemonic == "red") instruction.kind = Kind::atomic;
  if (mnemonic == "fence" || mnemonic == "membar") instruction.kind = Kind::fence;
  if (mnemonic == "call") instruction.kind = Kind::call;
  if (mnemonic == "ret" || mnemonic == "exit") instruction.kind = Kind::end;
  if (mnemonic == "bra") instruction.target = tokens.back();
  instruction.falls_through = is_predicated || (mnemonic != "bra" && instruction.kind != Kind::end);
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
  return instruction.kind == Kind::atomic ? Scope::agent : Scope::singlethread;
}

Violations check_ptx(const Probe& probe, const Listing& listing) {
  const Places atomics = atomics_of(probe, listing);
  if (atomics.empty()) return {{"atomic-kept", "no instruction performs the call's atomic"}};
  Violations found;
  for (const std::size_t place : atomics) check_atomic(probe, listing, place, found);
  return found;
}

}  // namespace cts::lowering
