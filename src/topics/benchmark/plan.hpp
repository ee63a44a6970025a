// The tasks of a kernel that times one function, and the check of its reports. No HIP in either.
#pragma once

#include <span>
#include <vector>

#include "cts/abi/benchmark.hpp"
#include "cts/runner/outcome.hpp"
#include "topics/values/case.hpp"

namespace cts::benchmark {

using values::Pattern;

// The operands keep their promises for this many.
inline constexpr unsigned most_rounds = 8192;

struct Plan {
  KernelSpec kernel;
  unsigned rivals;        // consecutive threads on each cell
  std::size_t bytes = 0;  // of global memory, or of each block's shared memory
  std::vector<Task> tasks = {};
};

Plan make_plan(const KernelSpec& kernel, Pattern pattern, unsigned blocks, unsigned wave_size,
               std::uint64_t seed);

// Reports start with untouched_byte in each of their bytes.
Outcome judge(const Plan& plan, unsigned rounds, std::span<const Report> reports);

}  // namespace cts::benchmark
