// Catch2's tags, as this suite spells them.
#pragma once

#include <string>

namespace Catch {
struct TestCaseInfo;
}

namespace cts {

// Catch2 refuses to register a tag that starts with an underscore, yet filters and lists one well.
// So a function's tag is registered as [fn:__hip_atomic_load], and this takes the "fn:" off.
void strip_function_tags();

bool has_tag(const Catch::TestCaseInfo& test, const std::string& tag);

}  // namespace cts
