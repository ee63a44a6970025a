#include "listing.hpp"

namespace cts::lowering {

std::map<std::string_view, std::string_view> kernels_in(std::string_view file, Syntax syntax) {
  const bool is_ptx = syntax == Syntax::ptx;
  std::map<std::string_view, std::string_view> kernels;
  std::string_view* body = nullptr;
  for (const std::string_view line : split(file, "\n")) {
    if (is_ptx ? contains(line, ".entry ") : contains(line, ",@function")) {
      body = &kernels[trimmed(between(line, is_ptx ? ".entry" : ".type", ",("))];
      *body = line;
    } else if (contains(line, is_ptx ? ".func" : ".amdgpu_metadata")) {
      body = nullptr;
    } else if (body != nullptr) {
      *body = {body->begin(), line.end()};
    }
  }
  return kernels;
}

Listing read_listing(std::string_view body, Syntax syntax) {
  const bool is_ptx = syntax == Syntax::ptx;
  Listing listing;
  std::map<std::string_view, std::size_t> labels;
  for (const std::string_view line : split(body, "\n")) {
    const std::string_view text = trimmed(line.substr(0, line.find(is_ptx ? "//" : ";")));
    if (trimmed(line) == start_marker) {
      for (Instruction& earlier : listing) earlier.space.reset();
    } else if (text.ends_with(':')) {
      labels[text.substr(0, text.size() - 1)] = listing.size();
    } else if (!text.empty() && !text.starts_with('.')) {
      listing.push_back(is_ptx ? read_ptx_instruction(text) : read_amdgpu_instruction(text));
    }
  }
  for (std::size_t i = 0; i < listing.size(); ++i) {
    Instruction& instruction = listing[i];
    const auto goes_to = [&](std::size_t place) {
      if (place < listing.size()) instruction.successors.push_back(place);
    };
    if (instruction.falls_through) goes_to(i + 1);
    if (!instruction.target.empty()) goes_to(labels.at(instruction.target));
  }
  return listing;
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
