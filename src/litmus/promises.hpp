// What the toolchain and the machine have to offer a litmus case. Pure host code.
#pragma once

#include <optional>
#include <string>

#include "cases.hpp"
#include "cts/device.hpp"
#include "cts/release.hpp"

namespace cts::litmus {

// Why this release need not have the kernel's function; nothing if it should have it.
std::optional<std::string> excuse_for_absence(const Spec& spec, const Release& release);

// Why the case cannot gate on this machine, by the table of the value tests.
std::optional<std::string> reason_to_skip(const Case& test_case, const Device& device,
                                          const Release& release);

}  // namespace cts::litmus
