#include "topics/collective/cases.hpp"
#include "unit/table_test.hpp"

namespace cts::collective {
namespace {

const Scenario scenario{
    "Atomics work in small algorithms that also use shared memory and barriers: Broadcast, "
    "Reduce_Add, Reduce_Min, Scan_Add, Scan_Min, Rotating_Add, Histogram, Compaction and "
    "Last_Block. Each runs with several block sizes, and all that it writes must equal a "
    "reference computed on the host.",
    "https://rocm.docs.amd.com/projects/HIP/en/latest/how-to/"
    "hip_cpp_language_extensions.html#atomic-functions"};

[[maybe_unused]] const bool registered = [] {
  for (const Subject subject : all_subjects()) {
    const WorkloadInfo& row = info_of(subject.workload);
    register_test(concat("Unit_Collective_", row.name, "_Positive - ", info(subject.type).name),
                  concat("[atomics][collective][workgroup]", row.tags),
                  std::bind_front(list_cases, subject));
  }
  return true;
}();

}  // namespace
}  // namespace cts::collective
