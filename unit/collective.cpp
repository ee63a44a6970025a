// Workloads of whole blocks, through shared memory, atomics and barriers.
#include "cts/collective.hpp"

#include "cts/text.hpp"
#include "table_test.hpp"

namespace cts::collective {
namespace {

[[maybe_unused]] const bool registered = [] {
  for (const Subject subject : all_subjects()) {
    const WorkloadInfo& row = info_of(subject.workload);
    register_test(concat("Unit_Collective_", row.name, "_Positive - ", info(subject.type).name),
                  concat("[atomics][collective][workgroup]", row.tags),
                  [=] { run_cases(subject.workload, subject.type); });
  }
  return true;
}();

}  // namespace
}  // namespace cts::collective
