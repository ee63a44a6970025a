// --reproducer.
#pragma once

#include <string>

#include "cts/runner/context.hpp"
#include "cts/runner/verdict.hpp"

namespace cts {

// Returns a line for the console. Throws BadInput.
std::string write_reproducer(const CaseResult& failure, const Setup& setup);

}  // namespace cts
