// The barriers under test, and the transfers between global and shared memory that a wave has to
// wait for. Each has the code that makes one valid use of it.
#pragma once

#include <string_view>

#include "cts/catalog/fences.hpp"

namespace cts {

struct BarrierInfo {
  enum Role {
    fenced,  // it orders memory by itself
    bare,    // it needs a release fence before it, and an acquire fence after it
    transfer,
  };

  std::string_view name;
  Role role;
  Scope scope;
  // It can use LANE, `seen` for a result, `from` and `to` for a transfer's addresses in global and
  // in shared memory, and the macros of builtin_prelude().
  std::string_view code;
  // A part of the text of one that it has to become. Without it, the machine code is not checked.
  std::string_view instruction = {};
  std::string_view header = {};

  // A wrapper is in HIP's headers.
  constexpr Family family() const {
    return is_builtin() || header == "gpuintrin.h" ? Family::amdgcn : Family::wrapper;
  }
  constexpr bool is_builtin() const { return name.starts_with("__builtin_"); }
};

namespace barriers {  // where the rows find the names of their roles and scopes

using enum BarrierInfo::Role;
using enum Scope;

// clang-format off
inline constexpr BarrierInfo table[] = {
    {"__builtin_amdgcn_s_barrier", bare, workgroup, "__builtin_amdgcn_s_barrier();", "s_barrier"},
    {"__builtin_amdgcn_s_barrier_signal", bare, workgroup,
     "__builtin_amdgcn_s_barrier_signal(-1);\n__builtin_amdgcn_s_barrier_wait(-1);", "s_barrier_signal"},
    {"__builtin_amdgcn_wave_barrier", bare, wavefront, "__builtin_amdgcn_wave_barrier();"},

    {"__syncthreads", fenced, workgroup, "__syncthreads();", "s_barrier"},
    {"__syncthreads_count", fenced, workgroup, "__syncthreads_count(LANE);", "s_barrier"},
    {"__syncthreads_and", fenced, workgroup, "__syncthreads_and(LANE);", "s_barrier"},
    {"__syncthreads_or", fenced, workgroup, "__syncthreads_or(LANE);", "s_barrier"},
    {"__syncwarp", fenced, wavefront, "__syncwarp();"},
    {"thread_block::sync", fenced, workgroup, "cooperative_groups::this_thread_block().sync();",
     "s_barrier", "hip/hip_cooperative_groups.h"},
    // One thread of a block releases for all, so only their IR can be checked.
    {"grid_group::sync", fenced, agent, "cooperative_groups::this_grid().sync();", {},
     "hip/hip_cooperative_groups.h"},
    {"multi_grid_group::sync", fenced, system, "cooperative_groups::this_multi_grid().sync();", {},
     "hip/hip_cooperative_groups.h"},
    {"__gpu_sync_threads", fenced, workgroup, "__gpu_sync_threads();", "s_barrier", "gpuintrin.h"},
    {"__gpu_sync_lane", bare, wavefront, "__gpu_sync_lane(__gpu_lane_mask());", {}, "gpuintrin.h"},

    // Their results come late, so each is used before anything else could wait for it.
    {"__builtin_amdgcn_s_barrier_signal_isfirst", bare, workgroup,
     "seen = __builtin_amdgcn_s_barrier_signal_isfirst(-1) ? 5 : 9;\nIN_SCALAR(seen);\n"
     "__builtin_amdgcn_s_barrier_wait(-1);", "s_barrier_signal_isfirst"},
    {"__builtin_amdgcn_s_get_barrier_state", bare, workgroup,
     "__builtin_amdgcn_s_barrier_signal(-1);\nseen = __builtin_amdgcn_s_get_barrier_state(-1) >> 4;\n"
     "IN_SCALAR(seen);\n__builtin_amdgcn_s_barrier_wait(-1);", "s_get_barrier_state"},

    // gfx1250's named barriers, its barriers in shared memory, and that of a cluster.
    {"__builtin_amdgcn_s_barrier_init", bare, workgroup, "NAMED_BARRIER();", "s_barrier_init"},
    {"__builtin_amdgcn_s_barrier_join", bare, workgroup, "NAMED_BARRIER();", "s_barrier_join"},
    {"__builtin_amdgcn_s_barrier_signal_var", bare, workgroup, "NAMED_BARRIER();", "s_barrier_signal m0"},
    {"__builtin_amdgcn_s_barrier_leave", bare, workgroup,
     "NAMED_BARRIER();\n__builtin_amdgcn_s_barrier_leave(1);", "s_barrier_leave"},
    {"__builtin_amdgcn_s_wakeup_barrier", bare, workgroup,
     "NAMED_BARRIER();\n__builtin_amdgcn_s_wakeup_barrier(&named);", "s_wakeup_barrier"},
    {"__builtin_amdgcn_s_get_named_barrier_state", bare, workgroup,
     "NAMED_BARRIER();\nseen = __builtin_amdgcn_s_get_named_barrier_state(&named) >> 4;\nIN_SCALAR(seen);",
     "s_get_barrier_state"},
    {"__builtin_amdgcn_ds_atomic_barrier_arrive_rtn_b64", bare, workgroup,
     "seen = __builtin_amdgcn_ds_atomic_barrier_arrive_rtn_b64(IN_SHARED(long, to), 1);",
     "ds_atomic_barrier_arrive_rtn_b64"},
    {"__builtin_amdgcn_ds_atomic_async_barrier_arrive_b64", bare, workgroup,
     "__builtin_amdgcn_ds_atomic_async_barrier_arrive_b64(IN_SHARED(long, to));",
     "ds_atomic_async_barrier_arrive_b64"},
    {"__builtin_amdgcn_s_cluster_barrier", bare, cluster, "__builtin_amdgcn_s_cluster_barrier();",
     "s_barrier_wait -3"},

    // The compiler has to wait for these by itself.
    {"__builtin_amdgcn_global_load_lds", transfer, workgroup,
     "__builtin_amdgcn_global_load_lds(IN_GLOBAL(int, from), IN_SHARED(int, to), 4, 0, 0);", "lds"},
    {"__builtin_amdgcn_load_to_lds", transfer, workgroup,
     "__builtin_amdgcn_load_to_lds(from, IN_SHARED(int, to), 4, 0, 0);", "lds"},
    {"__builtin_amdgcn_raw_ptr_buffer_load_lds", transfer, workgroup,
     "__builtin_amdgcn_raw_ptr_buffer_load_lds(PAGE_OF(from), IN_SHARED(int, to), 4, IN_PAGE(from), 0, 0, 0);", "lds"},
    {"__builtin_amdgcn_struct_ptr_buffer_load_lds", transfer, workgroup,
     "__builtin_amdgcn_struct_ptr_buffer_load_lds(PAGE_OF(from), IN_SHARED(int, to), 4, 0, IN_PAGE(from), 0, 0, 0);", "lds"},

    // The program says where to wait for these.
    {"__builtin_amdgcn_global_load_async_lds", transfer, workgroup,
     "__builtin_amdgcn_global_load_async_lds(IN_GLOBAL(int, from), IN_SHARED(int, to), 4, 0, 0);\nAWAIT_MARK();", "lds"},
    {"__builtin_amdgcn_load_async_to_lds", transfer, workgroup,
     "__builtin_amdgcn_load_async_to_lds(from, IN_SHARED(int, to), 4, 0, 0);\nAWAIT_MARK();", "lds"},
    {"__builtin_amdgcn_raw_ptr_buffer_load_async_lds", transfer, workgroup,
     "__builtin_amdgcn_raw_ptr_buffer_load_async_lds(PAGE_OF(from), IN_SHARED(int, to), 4, IN_PAGE(from), 0, 0, 0);\nAWAIT_MARK();", "lds"},
    {"__builtin_amdgcn_struct_ptr_buffer_load_async_lds", transfer, workgroup,
     "__builtin_amdgcn_struct_ptr_buffer_load_async_lds(PAGE_OF(from), IN_SHARED(int, to), 4, 0, IN_PAGE(from), 0, 0, 0);\nAWAIT_MARK();", "lds"},
    {"__builtin_amdgcn_wait_asyncmark", transfer, workgroup,
     "__builtin_amdgcn_global_load_async_to_lds_b32(IN_GLOBAL(int, from), IN_SHARED(int, to), 0, 0);\nAWAIT_MARK();", "async_to_lds"},
#define CTS_TRANSFER(name, type, more)                                                      \
    {"__builtin_amdgcn_" #name, transfer, workgroup,                                        \
     "__builtin_amdgcn_" #name "(IN_GLOBAL(" #type ", from), IN_SHARED(" #type ", to), 0, 0" more \
     ");\n__builtin_amdgcn_s_wait_asynccnt(0);", #name}
    CTS_TRANSFER(global_load_async_to_lds_b8, char, ""),
    CTS_TRANSFER(global_load_async_to_lds_b32, int, ""),
    CTS_TRANSFER(global_load_async_to_lds_b64, i32x2, ""),
    CTS_TRANSFER(global_load_async_to_lds_b128, i32x4, ""),
    CTS_TRANSFER(cluster_load_async_to_lds_b8, char, ", 1"),
    CTS_TRANSFER(cluster_load_async_to_lds_b32, int, ", 1"),
    CTS_TRANSFER(cluster_load_async_to_lds_b64, i32x2, ", 1"),
    CTS_TRANSFER(cluster_load_async_to_lds_b128, i32x4, ", 1"),
    CTS_TRANSFER(global_store_async_from_lds_b8, char, ""),
    CTS_TRANSFER(global_store_async_from_lds_b32, int, ""),
    CTS_TRANSFER(global_store_async_from_lds_b64, i32x2, ""),
    CTS_TRANSFER(global_store_async_from_lds_b128, i32x4, ""),
#undef CTS_TRANSFER
    {"__builtin_amdgcn_tensor_load_to_lds", transfer, workgroup,
     "__builtin_amdgcn_tensor_load_to_lds({}, {}, {}, {}, {}, 0);\n__builtin_amdgcn_s_wait_tensorcnt(0);",
     "tensor_load_to_lds"},
    {"__builtin_amdgcn_tensor_store_from_lds", transfer, workgroup,
     "__builtin_amdgcn_tensor_store_from_lds({}, {}, {}, {}, {}, 0);\n__builtin_amdgcn_s_wait_tensorcnt(0);",
     "tensor_store_from_lds"},
};
// clang-format on

}  // namespace barriers

inline constexpr const auto& barrier_table = barriers::table;
inline constexpr const BarrierInfo& whole_barrier = barrier_table[0];
inline constexpr const BarrierInfo& split_barrier = barrier_table[1];

}  // namespace cts
