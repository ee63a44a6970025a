// The text of a reproducer's run.sh.
#pragma once

#include <string>

#include "cts/known_bugs/diagnosis.hpp"
#include "cts/reproducer/reproducer.hpp"
#include "cts/runner/context.hpp"
#include "cts/runner/verdict.hpp"

namespace cts {

std::string script_file(const Reproducer& reproducer, const CaseResult& failure,
                        const Toolchain& used, const Options& options);

// For a crash or a lost instruction in the smallest IR.
std::string script_for_ir(const Specimen& specimen);

std::string script_for_replay(const CaseResult& failure, const Setup& setup);

}  // namespace cts
