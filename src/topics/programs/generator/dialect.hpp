// What a compiler and its target can take.
#pragma once

#include <set>
#include <string>

#include "cts/catalog/kernel_id.hpp"
#include "cts/catalog/releases.hpp"

namespace cts::programs {

// What a program includes.
enum class Library { none, hip, atomic_ref };

struct Dialect {
  Release release;
  bool has_shared_memory = true;
  std::set<std::string> builtins = {};  // that it says it has
  Library library = Library::none;

  [[nodiscard]] Headers headers() const {
    return library == Library::hip ? Headers::runtime : Headers::none;
  }

  [[nodiscard]] bool has_fence_masks() const { return release.clang >= fence_masks_since; }

  // Later generations describe a buffer in another way.
  [[nodiscard]] bool has_buffers() const {
    return release.generation >= Generation::gfx9 && release.generation <= Generation::gfx12;
  }
};

}  // namespace cts::programs
