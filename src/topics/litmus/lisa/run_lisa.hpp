// LISA tests as the runner takes them.
#pragma once

#include "cts/runner/case.hpp"

namespace cts::litmus::lisa {

// Those of memory_model/tests/ with so many threads on one GPU, or those on two GPUs.
CaseLister generated_with_threads(std::size_t threads);
CaseLister generated_for_peers();

// For --litmus. Throws BadInput at once if the file cannot be run.
CaseLister from_file(const std::string& path);

}  // namespace cts::litmus::lisa
