#include "topics/programs/idioms/idioms.hpp"

#include "register.hpp"

namespace cts::programs {
namespace {

const Scenario scenario{
    "Locks, queues and the other ways in which libraries synchronize blocks protect their data. "
    "Each is written out in kernels/programs/idioms.hpp, with bounded waits. A control with "
    "relaxed atomics and no fences also runs, to show that the case can fail.",
    "https://llvm.org/docs/AMDGPUUsage.html#memory-model"};

const Idioms idioms = {
    {Idiom::spin_lock, "Spin_Lock"},
    {Idiom::ticket_lock, "Ticket_Lock"},
    {Idiom::seqlock, "Seqlock"},
    {Idiom::ring_queue, "Ring_Queue"},
    {Idiom::look_back, "Look_Back"},
    {Idiom::last_block, "Last_Block"},
    {Idiom::grid_barrier, "Grid_Barrier"},
    {Idiom::reference_count, "Reference_Count"},
    {Idiom::hash_insert, "Hash_Insert"},
    {Idiom::lock_in_loop, "Lock_In_Loop"},
    {Idiom::pipeline, "Pipeline"},
    {Idiom::shared_pipeline, "Shared_Pipeline"},
    {Idiom::tree_reduction, "Tree_Reduction"},
};

[[maybe_unused]] const bool registered = [] {
  for (const auto& row : idioms) {
    register_test(concat("Unit_Idiom_Positive - ", row.second), "[atomics][idiom][agent]",
                  lister_of(row.first, row.second));
  }
  register_audit("Idioms", audit_lister_of(idioms));
  return true;
}();

}  // namespace
}  // namespace cts::programs
