// Each test that runs generated programs has a twin that audits their machine code.
#pragma once

#include "topics/programs/auditing/audit_cases.hpp"
#include "unit/table_test.hpp"

namespace cts::programs {

// As Unit_Audit_NAME.
void register_audit(std::string_view name, CaseLister lister);

// As Unit_Generated_Positive_NAME, and its twin.
inline void register_programs(std::string_view name, const std::string& tags, const Theme& theme,
                              Counts counts, const char* file = __builtin_FILE(),
                              std::size_t line = __builtin_LINE()) {
  register_test(concat("Unit_Generated_Positive_", name), tags, lister_of(theme, counts), file,
                line);
  register_audit(name, audit_lister_of(theme, counts));
}

}  // namespace cts::programs
