// Each generation's caches, and what an instruction's scope bits ask of them.
#pragma once

#include <span>

#include "isa/syntax.hpp"
#include "target.hpp"

namespace hipsim::weak {

// A group is two compute units, on which a block runs. It stands for a WGP, and for a whole shader
// array or XCD: blocks in different groups have as little in common as the architecture allows.
enum class Owner { compute_unit, group, device };

struct Level {
  std::string_view name;
  Owner owner;
  // Stores may stop here. They go through any other level.
  bool writes_back = false;
  bool holds_fine_grained = true;
};

// As a depth: past every cache.
constexpr unsigned memory_depth = 3;

// Levels from `first` to before `end`.
struct Levels {
  unsigned first = 0;
  unsigned end = 0;
};

struct CacheOperation {
  Levels written_back{};
  Levels invalidated{};
};

enum class AccessKind { load, store, atomic };

struct Generation {
  // The nearest first.
  std::span<const Level> levels;
  // How many levels an access has to pass.
  unsigned (*depth)(const Syntax&, AccessKind);
  // Has no levels for any other instruction.
  CacheOperation (*cache_operation)(const Syntax&);
  // Whether a wave that shares a compute unit with the rest of its block passes their earlier
  // vector accesses on to a wider scope, although nobody has waited for them.
  bool compute_unit_is_in_order;
};

const Generation& generation_of(const Architecture& architecture);

}  // namespace hipsim::weak
