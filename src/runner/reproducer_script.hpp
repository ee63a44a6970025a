// The text of a reproducer's run.sh.
#pragma once

#include <string>

#include "cts/runner/reproducer.hpp"
#include "verdict.hpp"

namespace cts {

std::string script_file(const Reproducer& reproducer, const CaseResult& failure,
                        const Toolchain& used);

}  // namespace cts
