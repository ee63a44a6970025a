// The audit of generated programs and of idioms, as the cases of a test. They need no GPU.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "cts/abi/idioms.hpp"
#include "topics/programs/run_cases.hpp"

namespace cts::programs {

// The same programs as those of lister_of().
CaseLister audit_lister_of(const Theme& theme, Counts counts);

// Each idiom with its name, which has to outlive the run.
using Idioms = std::vector<std::pair<Idiom, std::string_view>>;

CaseLister audit_lister_of(const Idioms& idioms);

}  // namespace cts::programs
