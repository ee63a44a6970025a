#include "table_entry.hpp"

#include <algorithm>
#include <set>

#include "cts/audit/paths.hpp"

namespace cts::lowering {
namespace {

std::string_view mnemonic_of(const Instruction& instruction) {
  return split(instruction.text, " \t{").at(instruction.text.starts_with('@') ? 1 : 0);
}

bool compares(const Instruction& atomic) {
  return contains(mnemonic_of(atomic), "cmps") || has(atomic.words, "cas");
}

// It reads the base address of the stack's or of shared memory's aperture.
bool tests_space(const Instruction& each) {
  return between(each.text, " src_", " ,").find("_base") != std::string_view::npos ||
         contains(each.text, "SH_MEM_BASES") || each.text.starts_with("isspacep");
}

void add_behaviour(Facts& facts, const char* key, Behaviour behaviour, Scope scope) {
  if (behaviour == Behaviour::does_nothing) facts.emplace_back(key, "does-nothing");
  if (behaviour == Behaviour::loses_system_scope && scope == Scope::system) {
    facts.emplace_back(key, "loses-system-scope");
  }
}

}  // namespace

Facts table_entry(const Probe& probe, const Listing& listing, const Target& target) {
  std::set<std::string_view> mnemonics;
  bool loops = false;
  Behaviour on_device = Behaviour::works;
  Behaviour over_pcie = Behaviour::works;
  for (const std::size_t place : atomics_of(probe, listing)) {
    const Instruction& atomic = listing[place];
    mnemonics.insert(mnemonic_of(atomic));
    loops |= compares(atomic) && can_reach(listing, place, place);
    if (target.generation == Generation::ptx || !needs_more_than_pcie(atomic)) continue;
    const FineGrainedAtomics& gpu = target.atomics;
    const bool floats = works_on_floats(atomic);
    if (floats) on_device = gpu.float_on_device;
    over_pcie = std::max(over_pcie, floats ? gpu.float_over_pcie : gpu.integer_over_pcie);
  }
  if (mnemonics.empty()) return {};

  std::string instructions;
  for (const std::string_view each : mnemonics) {
    instructions.append(instructions.empty() ? "" : " ").append(each);
  }
  const auto length = std::ranges::count_if(
      listing, [](const Instruction& each) { return each.text != audit::fence_text; });
  Facts facts = {{"form", loops ? "loop" : "native"},
                 {"instructions", instructions},
                 {"length", std::to_string(length)}};
  if (probe.access.space == Space::generic && std::ranges::any_of(listing, tests_space)) {
    facts.emplace_back("tests_space", "yes");
  }
  add_behaviour(facts, "on_fine_grained", on_device, probe.access.scope);
  add_behaviour(facts, "over_pcie", over_pcie, probe.access.scope);
  return facts;
}

}  // namespace cts::lowering
