#include "instructions.hpp"

#include <algorithm>

namespace cts::lowering {

void hide_arguments(Listing& listing, std::string_view body) {
  if (!contains(body, start_marker)) return;
  const std::size_t count = audit::read_assembly(body.substr(0, body.find(start_marker))).size();
  for (std::size_t i = 0; i < count; ++i) listing[i].space.reset();
}

bool needs_more_than_pcie(const Instruction& instruction) {
  if (instruction.kind != Instruction::Kind::atomic || instruction.space == Space::shared)
    return false;
  const std::string_view operation = between(instruction.words[0], "_atomic_", "_");
  return works_on_floats(instruction) || !has({"add", "swap", "cmpswap"}, operation);
}

bool works_on_floats(const Instruction& atomic) {
  return std::ranges::any_of(split(atomic.words[0], "_"), [](std::string_view part) {
    return has({"f16", "bf16", "f32", "f64", "fmin", "fmax", "fcmpswap"}, part);
  });
}

Places accesses(const Listing& listing, Instruction::Kind kind, Space space, unsigned width) {
  Places places;
  for (std::size_t i = 0; i < listing.size(); ++i) {
    const Instruction& each = listing[i];
    if (each.kind == kind && each.space == space && each.width == width) places.push_back(i);
  }
  return places;
}

Places atomics_of(const Probe& probe, const Listing& listing) {
  using Kind = Instruction::Kind;
  const bool is_barrier = probe.barrier != nullptr;
  if (!is_barrier && info(probe.access.api).is_load_or_store()) {
    const Kind kind = probe.operation() == Operation::load ? Kind::load : Kind::store;
    if (probe.access.space == Space::buffer)
      return accesses(listing, kind, Space::buffer, probe.width());
    // A compiler may know less, or more, about where a pointer points than the source tells it.
    for (const Space space : {probe.access.space, Space::generic, Space::global}) {
      Places places = accesses(listing, kind, space, probe.width());
      if (!places.empty()) return places;
    }
    return {};
  }
  Places places;
  for (std::size_t i = 0; i < listing.size(); ++i) {
    // A barrier in shared memory is an atomic.
    const bool is_it = is_barrier ? listing[i].kind == Kind::barrier ||
                                        contains(listing[i].text, "_barrier_arrive")
                                  : listing[i].kind == Kind::atomic;
    if (is_it) places.push_back(i);
  }
  return places;
}

}  // namespace cts::lowering
