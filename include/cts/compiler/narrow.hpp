// Finds the kernels to blame when a batch fails to compile.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "cts/process.hpp"

namespace cts {

using Members = std::span<const std::size_t>;

// `result` is that of compiling all the members. Calls `settle` once for each of them: in a group
// that compiled, or alone with its own failure. Those that fail only together share the failure.
void narrow(Members members, const Finished& result,
            const std::function<Finished(Members)>& compile,
            const std::function<void(Members, const Finished&)>& settle);

}  // namespace cts
