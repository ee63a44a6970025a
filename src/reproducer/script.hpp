// The text of a reproducer's run.sh.
#pragma once

#include <string>

#include "cts/reproducer/reproducer.hpp"
#include "cts/runner/verdict.hpp"

namespace cts {

std::string script_file(const Reproducer& reproducer, const CaseResult& failure,
                        const Toolchain& used, const Options& options);

}  // namespace cts
