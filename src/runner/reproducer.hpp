// --reproducer.
#pragma once

#include <string>

#include "verdict.hpp"

namespace cts {

// Returns a line for the console. Throws BadInput.
std::string write_reproducer(const CaseResult& failure);

}  // namespace cts
