// Catch2's tags, as this suite spells them.
#pragma once

#include <string>

namespace Catch {
struct TestCaseInfo;
}

namespace cts {

// Catch2 refuses to register a tag that starts with an underscore, yet filters and lists one well.
// So a builtin's tests are registered as [hip_atomic_load], and this makes it [__hip_atomic_load].
void restore_builtin_tags();

bool has_tag(const Catch::TestCaseInfo& test, const std::string& tag);

}  // namespace cts
