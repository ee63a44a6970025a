// What the toolchain and the machine have to offer a litmus case. Pure host code.
#pragma once

#include <optional>
#include <string>

#include "cases.hpp"
#include "cts/catalog/device.hpp"
#include "cts/catalog/releases.hpp"
#include "cts/runner/outcome.hpp"

namespace cts::litmus {

// Why this release need not have the kernel's function; nothing if it should have it.
std::optional<std::string> reason_for_absence(const Spec& spec, const Release& release);

// A skip, if the case cannot gate on this machine.
std::optional<Outcome> unless_supported(const Case& test_case, const Device& device,
                                        const Release& release);
std::optional<Outcome> unless_supported(const KernelSpec& access, const Arrangement& arrangement,
                                        const Device& device, const Release& release);

}  // namespace cts::litmus
