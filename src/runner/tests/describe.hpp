// Tells of tests without running a case.
#pragma once

#include "runner/tests/selection.hpp"

namespace cts {

// --describe: what they are for, where they stand, and which cases they have. Throws BadInput.
void describe_tests(const Selection& selection, const Setup& setup);

// --list-json: what ctest and the scripts need to know of every test.
void list_tests_as_json();

}  // namespace cts
