#include "register.hpp"
#include "topics/programs/idioms/idioms.hpp"

namespace cts::programs {
namespace {

const Scenario scenario{
    "What threads wrote before a barrier is visible to other threads after it, in global and in "
    "shared memory. The kernels for HIP's barriers are in kernels/programs/barriers.hpp, and also "
    "check what barriers such as __syncthreads_count return. Generated programs test a bare "
    "barrier between fences, and gfx12's split barrier. Each case has a control without the "
    "barrier, to show that it can fail.",
    "https://rocm.docs.amd.com/projects/HIP/en/latest/how-to/"
    "hip_cpp_language_extensions.html#synchronization-functions"};

constexpr std::tuple<Idiom, const char*, const char*> barriers[] = {
    {Idiom::syncthreads, "Syncthreads", "[fn:__syncthreads]"},
    {Idiom::syncthreads_count, "Syncthreads_Count", "[fn:__syncthreads_count]"},
    {Idiom::syncthreads_and, "Syncthreads_And", "[fn:__syncthreads_and]"},
    {Idiom::syncthreads_or, "Syncthreads_Or", "[fn:__syncthreads_or]"},
    {Idiom::syncwarp, "Syncwarp", "[fn:__syncwarp]"},
    {Idiom::gpu_sync_threads, "Gpu_Sync_Threads", "[fn:__gpu_sync_threads]"},
    {Idiom::first_to_signal, "First_To_Signal", "[fn:__builtin_amdgcn_s_barrier_signal_isfirst]"},
    {Idiom::tile_sync, "Tile_Sync", "[fn:thread_block_tile_base::sync]"},
    {Idiom::coalesced_sync, "Coalesced_Sync", "[fn:coalesced_group::sync]"},
    {Idiom::block_sync, "Block_Sync", "[fn:thread_block::sync]"},
    {Idiom::grid_sync, "Grid_Sync", "[fn:grid_group::sync]"},
    {Idiom::grid_arrive_and_wait, "Grid_Arrive_And_Wait",
     "[fn:grid_group::barrier_arrive][fn:grid_group::barrier_wait]"},
};

[[maybe_unused]] const bool registered = [] {
  Idioms idioms;
  for (const auto& [idiom, name, tag] : barriers) {
    idioms.emplace_back(idiom, name);
    register_test(concat("Unit_Barrier_Positive - ", name), concat("[atomics][barrier]", tag),
                  lister_of(idiom, name));
  }
  register_audit("Barriers", audit_lister_of(idioms));
  for (const Text barrier : {"barrier", "split-barrier"}) {
    register_programs(concat("Hand_Offs_By - ", barrier), "[atomics][generated][barrier]",
                      {Kind::hand_off, {{{"distance", "wave"}, {"by", barrier}}}},
                      {.quick = 2, .standard = 12, .full = 120});
  }
  return true;
}();

}  // namespace
}  // namespace cts::programs
