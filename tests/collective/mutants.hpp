// The controls of the kernels in mutants.hip. A barrier goes by its line in workloads.hpp.
#pragma once

namespace cts::collective {

struct Barriers {
  unsigned left_out = 0;
  unsigned reached[256] = {};  // by line; not zero once a thread has got there
};

const void* barriers_symbol();

}  // namespace cts::collective
