// From the sections "Memory Model GFX90A" to "Memory Model GFX12" of LLVM's AMDGPUUsage.rst.
#include "weak/generations.hpp"

#include <algorithm>
#include <array>

namespace hipsim::weak {
namespace {

using enum Owner;

// Where an instruction has no operands, its first modifier is parsed as one.
bool has(const Syntax& syntax, const std::string& modifier) {
  const auto is_it = [&](const auto& other) {
    return other.first == modifier || other.first + ':' + other.second == modifier;
  };
  return std::ranges::any_of(syntax.modifiers, is_it) ||
         std::ranges::count(syntax.operands, modifier) != 0;
}

// gfx90a. No bit takes an access past the L2, but fine-grained memory never stays in it.
constexpr auto gfx90a_levels = std::to_array<Level>({
    {"L1 cache", compute_unit},
    {.name = "L2 cache", .owner = device, .writes_back = true, .holds_fine_grained = false},
});

unsigned gfx90a_depth(const Syntax& syntax, AccessKind) { return has(syntax, "glc") ? 1 : 0; }

CacheOperation gfx90a_operation(const Syntax& syntax) {
  if (syntax.mnemonic.starts_with("buffer_wbinvl1")) return {.invalidated = {0, 1}};
  if (syntax.mnemonic == "buffer_invl2") return {.invalidated = {1, 2}};
  if (syntax.mnemonic == "buffer_wbl2") return {.written_back = {1, 2}};
  return {};
}

// gfx942 and gfx950. The last level is where agent scope ends: what all XCDs see, and nobody else.
constexpr auto gfx942_levels = std::to_array<Level>({
    {"L1 cache", compute_unit},
    {"XCD's L2 cache", group, true},
    {"device's L2 caches", device, true},
});

// sc0 is workgroup scope, sc1 agent scope, and both are system scope.
unsigned gfx942_scope(const Syntax& syntax) {
  return (has(syntax, "sc0") ? 1 : 0) + (has(syntax, "sc1") ? 2 : 0);
}

// An atomic has at least agent scope, and its sc0 asks for the old value.
unsigned gfx942_depth(const Syntax& syntax, AccessKind kind) {
  if (kind == AccessKind::atomic) return has(syntax, "sc1") ? 3 : 2;
  return gfx942_scope(syntax);
}

CacheOperation gfx942_operation(const Syntax& syntax) {
  if (syntax.mnemonic == "buffer_inv") return {.invalidated = {0, gfx942_scope(syntax)}};
  if (syntax.mnemonic == "buffer_wbl2") return {.written_back = {0, gfx942_scope(syntax)}};
  return {};
}

// gfx10 and gfx11. They have no instruction for the L2, which therefore has to be coherent.
constexpr auto gfx10_levels = std::to_array<Level>({
    {"L0 cache", compute_unit},
    {"L1 cache", group},
});

unsigned gfx10_depth(const Syntax& syntax, AccessKind) {
  if (!has(syntax, "glc")) return 0;
  return has(syntax, "dlc") ? 2 : 1;
}

unsigned gfx11_depth(const Syntax& syntax, AccessKind) { return has(syntax, "glc") ? 2 : 0; }

CacheOperation gfx10_operation(const Syntax& syntax) {
  if (syntax.mnemonic == "buffer_gl0_inv") return {.invalidated = {0, 1}};
  if (syntax.mnemonic == "buffer_gl1_inv") return {.invalidated = {1, 2}};
  return {};
}

// gfx12 has a level for each scope. Only system scope needs a write-back, so only the L2 keeps
// stores.
constexpr auto gfx12_levels = std::to_array<Level>({
    {"L0 cache", compute_unit},
    {"shader engine's cache", group},
    {"L2 cache", device, true},
});

unsigned gfx12_scope(const Syntax& syntax) {
  if (has(syntax, "scope:SCOPE_SYS")) return 3;
  if (has(syntax, "scope:SCOPE_DEV")) return 2;
  return has(syntax, "scope:SCOPE_SE") ? 1 : 0;
}

unsigned gfx12_depth(const Syntax& syntax, AccessKind) { return gfx12_scope(syntax); }

CacheOperation gfx12_operation(const Syntax& syntax) {
  const Levels nearer{0, gfx12_scope(syntax)};
  if (syntax.mnemonic == "global_inv") return {.invalidated = nearer};
  if (syntax.mnemonic == "global_wb") return {.written_back = nearer};
  if (syntax.mnemonic == "global_wbinv") return {nearer, nearer};
  return {};
}

constexpr Generation gfx90a{gfx90a_levels, gfx90a_depth, gfx90a_operation, true};
constexpr Generation gfx942{gfx942_levels, gfx942_depth, gfx942_operation, true};
constexpr Generation gfx10{gfx10_levels, gfx10_depth, gfx10_operation, false};
constexpr Generation gfx11{gfx10_levels, gfx11_depth, gfx10_operation, false};
constexpr Generation gfx12{gfx12_levels, gfx12_depth, gfx12_operation, false};

}  // namespace

const Generation& generation_of(const Architecture& architecture) {
  switch (architecture.major) {
    case 9: return architecture.name == "gfx90a" ? gfx90a : gfx942;
    case 10: return gfx10;
    case 11: return gfx11;
    case 12: return gfx12;
    default: give_up("weak memory has no model of ", architecture.name);
  }
}

}  // namespace hipsim::weak
