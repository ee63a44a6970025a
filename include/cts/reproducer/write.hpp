// --reproducer.
#pragma once

#include <string>

#include "cts/known_bugs/diagnosis.hpp"
#include "cts/runner/context.hpp"
#include "cts/runner/verdict.hpp"

namespace cts {

// The suite's own kernel, which is asked for if a rewritten one does not show the bug.
using RealKernel = std::optional<Specimen> (*)(const Setup&, const KernelId&);

// Returns a line for the console. Throws BadInput.
std::string write_reproducer(const CaseResult& failure, const Setup& setup, RealKernel real_kernel);

}  // namespace cts
