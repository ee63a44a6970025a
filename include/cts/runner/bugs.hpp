// The known bugs whose witnesses are built into the executable.
#pragma once

#include <string_view>
#include <vector>

#include "cts/known_bugs/bug.hpp"

namespace cts {

const std::vector<Bug>& all_bugs();

// Null if there is no such witness.
const Bug* bug_named(std::string_view name);

}  // namespace cts
