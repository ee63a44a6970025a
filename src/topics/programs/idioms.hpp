// Runs an idiom, which is a program written by hand, beside its control.
#pragma once

#include <string_view>

#include "cts/abi/idioms.hpp"

namespace cts::programs {

void run_idiom(Idiom idiom, std::string_view name);

}  // namespace cts::programs
