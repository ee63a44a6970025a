#include "cts/audit/memory_models.hpp"

namespace cts::audit {
namespace {

using enum Generation;

constexpr Mode usual{"default"};
constexpr Mode tgsplit{"tgsplit", "-mtgsplit", ".amdhsa_tg_split 1", false, "amdgpu-tg-split"};
constexpr Mode cumode{"cumode", "-mcumode", ".amdhsa_workgroup_processor_mode 0"};
constexpr Mode wave64{"wave64", "-mwavefrontsize64", ".amdhsa_wavefront_size32 0"};

// A workgroup's waves share one compute unit, its cache and its queue.
constexpr CodeSequence one_unit{.release_waits = false, .acquire_waits = false};
// From gfx10 on a release waits even so, or another wave could not pass it on to a wider scope.
constexpr CodeSequence gfx10_cu{.acquire_waits = false};

constexpr CodeSequence gfx9_agent{.load = "glc", .near_invalidate = "buffer_wbinvl1"};
constexpr CodeSequence gfx90a_system{.load = "glc",
                                     .write_back = "buffer_wbl2",
                                     .far_invalidate = "buffer_invl2",
                                     .near_invalidate = "buffer_wbinvl1"};

// On a read-modify-write, sc0 asks for the old value and says nothing of scope.
constexpr CodeSequence gfx942_workgroup{
    .load = "sc0", .store = "sc0", .release_waits = false, .acquire_waits = false};
constexpr CodeSequence gfx942_split{
    .load = "sc0", .store = "sc0", .near_invalidate = "buffer_inv sc0"};
constexpr CodeSequence gfx942_agent{.load = "sc1",
                                    .store = "sc1",
                                    .write_back = "buffer_wbl2 sc1",
                                    .near_invalidate = "buffer_inv sc1"};
constexpr CodeSequence gfx942_system{.load = "sc0 sc1",
                                     .store = "sc0 sc1",
                                     .atomic = "sc1",
                                     .write_back = "buffer_wbl2 sc0 sc1",
                                     .near_invalidate = "buffer_inv sc0 sc1"};

constexpr CodeSequence gfx10_wgp{.load = "glc", .near_invalidate = "buffer_gl0_inv"};
constexpr CodeSequence gfx10_agent{
    .load = "glc dlc", .far_invalidate = "buffer_gl1_inv", .near_invalidate = "buffer_gl0_inv"};
constexpr CodeSequence gfx11_agent{
    .load = "glc", .far_invalidate = "buffer_gl1_inv", .near_invalidate = "buffer_gl0_inv"};

constexpr CodeSequence gfx12_wgp{.load = "scope:SCOPE_SE",
                                 .store = "scope:SCOPE_SE",
                                 .atomic = "scope:SCOPE_SE",
                                 .near_invalidate = "global_inv scope:SCOPE_SE"};
constexpr CodeSequence gfx12_agent{.load = "scope:SCOPE_DEV",
                                   .store = "scope:SCOPE_DEV",
                                   .atomic = "scope:SCOPE_DEV",
                                   .near_invalidate = "global_inv scope:SCOPE_DEV"};
constexpr CodeSequence gfx12_system{.load = "scope:SCOPE_SYS",
                                    .store = "scope:SCOPE_SYS",
                                    .atomic = "scope:SCOPE_SYS",
                                    .write_back = "global_wb scope:SCOPE_SYS",
                                    .near_invalidate = "global_inv scope:SCOPE_SYS"};

// A workgroup's waves share a cache, but not a queue to it. The waits around the cache operations
// came after LLVM 22, with https://github.com/llvm/llvm-project/pull/175865.
constexpr CodeSequence gfx1250_workgroup{};
constexpr CodeSequence gfx1250_agent{.load = "scope:SCOPE_DEV",
                                     .store = "scope:SCOPE_DEV",
                                     .atomic = "scope:SCOPE_DEV",
                                     .write_back = "global_wb scope:SCOPE_DEV",
                                     .near_invalidate = "global_inv scope:SCOPE_DEV",
                                     .cache_operations_keep_order = false};
constexpr CodeSequence gfx1250_system = [] {
  CodeSequence sequence = gfx12_system;
  sequence.cache_operations_keep_order = false;
  return sequence;
}();

// clang-format off
constexpr MemoryModel models[] = {
    {gfx9,     usual,   one_unit,         gfx9_agent,   gfx9_agent},
    {gfx90a,   usual,   one_unit,         gfx9_agent,   gfx90a_system},
    {gfx90a,   tgsplit, gfx9_agent,       gfx9_agent,   gfx90a_system},
    {gfx942,   usual,   gfx942_workgroup, gfx942_agent, gfx942_system},
    {gfx942,   tgsplit, gfx942_split,     gfx942_agent, gfx942_system},
    {gfx10,    usual,   gfx10_wgp,        gfx10_agent,  gfx10_agent,   true},
    {gfx10,    cumode,  gfx10_cu,         gfx10_agent,  gfx10_agent,   true},
    {gfx10,    wave64,  gfx10_wgp,        gfx10_agent,  gfx10_agent,   true},
    {gfx11,    usual,   gfx10_wgp,        gfx11_agent,  gfx11_agent,   true},
    {gfx11,    cumode,  gfx10_cu,         gfx11_agent,  gfx11_agent,   true},
    {gfx11,    wave64,  gfx10_wgp,        gfx11_agent,  gfx11_agent,   true},
    {gfx12,    usual,   gfx12_wgp,        gfx12_agent,  gfx12_system,  true, true},
    {gfx12,    cumode,  gfx10_cu,         gfx12_agent,  gfx12_system,  true, true},
    {gfx12,    wave64,  gfx12_wgp,        gfx12_agent,  gfx12_system,  true, true},
    {gfx1250,  usual,   gfx1250_workgroup, gfx1250_agent, gfx1250_system, true, true, &gfx12_wgp, true},
};
// clang-format on

}  // namespace

std::vector<const MemoryModel*> models_of(const std::string& architecture) {
  std::vector<const MemoryModel*> found;
  const Generation generation = target_for(architecture).generation;
  for (const MemoryModel& model : models) {
    if (model.generation == generation) found.push_back(&model);
  }
  return found;
}

}  // namespace cts::audit
