// Runs an idiom, which is a program written by hand, beside its control.
#pragma once

#include <string_view>

#include "cts/abi/idioms.hpp"
#include "cts/reproducer/reproducer.hpp"
#include "cts/runner/case.hpp"

namespace cts::programs {

KernelId kernel_of(Idiom idiom, bool is_looped);

// `name` has to outlive the run.
CaseLister lister_of(Idiom idiom, std::string_view name);

// The idiom's function is its name in lower case.
struct IdiomCase {
  Idiom idiom;
  std::string_view name;
  unsigned blocks;
  bool is_looped = false;
  unsigned threads = idiom_threads;
};

Reproducer reproducer_of(const IdiomCase& one, unsigned patience, const Outcome& failure,
                         const Device& device);

}  // namespace cts::programs
