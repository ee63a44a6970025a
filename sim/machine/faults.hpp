// Ways to make the machine wrong on purpose, to see whether a test notices.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "isa/syntax.hpp"

namespace hipsim {

struct AtomicEvent;

// A fault has one of the three hooks.
struct Fault {
  std::string_view name;
  std::string_view description;
  // Changes an instruction before it is decoded.
  void (*rewrite)(Syntax&) = nullptr;
  // The same, but may also return a second instruction, which runs after other waves had a turn.
  std::optional<Syntax> (*split)(Syntax&) = nullptr;
  // Changes what one lane's atomic does.
  void (*atomic)(AtomicEvent&) = nullptr;
};

std::span<const Fault> faults();

// Refuses an unknown name.
const Fault& find_fault(std::string_view name);

}  // namespace hipsim
