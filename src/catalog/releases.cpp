#include "cts/catalog/releases.hpp"

#include <algorithm>

#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

constexpr TypeSet any_type = types::numbers | types::narrow;
constexpr TypeSet any_float = types::floats | types::halves;

using enum Generation;

struct Row {
  std::string_view prefix;  // of the function's name
  TypeSet types;
  MinimumVersion minimum;

  [[nodiscard]] bool matches(std::string_view function, Type type) const {
    return function.starts_with(prefix) && types.contains(type);
  }
};

// The first row that matches counts, and what matches none has always existed. A vendor's clang
// "N.0" is cut at any time before upstream's N.1, so it may lack what that has.
// clang-format off
constexpr Row rows[] = {
    //                                                          clang    HIP     in CUDA
    {"__hip_atomic_fetch_sub",     any_type,                   {{18, 0}, always, true}},
    {"__hip_atomic_",              any_type,                   {always,  always, true}},
    {"__scoped_atomic_fetch_uinc", any_type,                   {{22, 1}, always, true}},
    {"__scoped_atomic_fetch_udec", any_type,                   {{22, 1}, always, true}},
    {"__scoped_atomic_fetch_fm",   any_type,                   {{23, 1}, always, true}},
    {"__scoped_atomic_thread",     any_type,                   {{20, 1}, always, true}},
    {"__scoped_atomic_",           any_type,                   {{18, 1}, always, true}},
    {"__atomic_fetch_u",           any_type,                   {{22, 1}, always, true}},
    {"__atomic_fetch_m",           any_float,                  {{17, 0}, always, true}},
    {"__atomic_m",                 any_float,                  {{17, 0}, always, true}},
    {"__atomic_fetch_fm",          any_type,                   {{23, 1}, always, true}},
    {"__c11_atomic_fetch_m",       any_float,                  {{17, 0}, always, true}},
    {"__opencl_atomic_fetch_m",    any_float,                  {{17, 0}, always, true}},
    {"__gpu_sync_",                any_type,                   {{20, 1}, always, true}},
    {"__syncwarp",                 any_type,                   {always,  {7, 0}, true}},
    {"__builtin_amdgcn_",          any_type,                   {always,  always, false}},
    {"atomicAddNoRet",             any_type,                   {always,  always, false}},
    {"atomicAdd",                  types::halves,              {always,  never,  true}},
    {"atomicCAS_system",           {Type::u16},                {always,  {7, 1}, false}},
    {"atomicCAS",                  {Type::u16},                {always,  {7, 1}, true}},
    {"atomicInc_system",           any_type,                   {always,  never,  true}},
    {"atomicDec_system",           any_type,                   {always,  never,  true}},
    {"atomicMin",                  {Type::i64},                {always,  {6, 0}, true}},
    {"atomicMax",                  {Type::i64},                {always,  {6, 0}, true}},
    {"atomic",                     {Type::i64},                {always,  never,  true}},
    {"atomic",                     {Type::ulong},              {always,  always, false}},
    {"atomicAdd",                  types::floats,              {always,  always, true}},
    {"atomicExch",                 {Type::f32},                {always,  always, true}},
    {"atomic",                     types::floats,              {always,  always, false}},
    {"atomicSub",                  {Type::u64},                {always,  always, false}},
    {"safeAtomicAdd",              any_type,                   {always,  always, false}},
    {"unsafeAtomicAdd",            types::floats,              {always,  always, false}},
    {"unsafeAtomicAdd",            {Type::f16, Type::bf16},    {always,  never,  false}},
    {"unsafeAtomicAdd",            types::halves,              {always,  {6, 4}, false}},
    {"safeAtomic",                 any_type,                   {always,  {6, 0}, false}},
    {"unsafeAtomic",               any_type,                   {always,  {6, 0}, false}},
};

// What follows "__builtin_amdgcn_", for those that came later or that some targets lack.
constexpr Row amdgcn_rows[] = {
    {"s_barrier_signal_isfirst",   any_type,      {{19, 1}, always, false, {gfx12, gfx1250}}},
    {"s_barrier_signal_var",       any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"s_barrier_signal",           any_type,      {{19, 1}, always, false, {gfx12, gfx1250}}},
    {"s_get_barrier_state",        any_type,      {{19, 1}, always, false, {gfx12, gfx1250}}},
    {"s_barrier_",                 any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"s_get_named_barrier_state",  any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"s_wakeup_barrier",           any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"s_cluster_barrier",          any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"ds_atomic_barrier",          any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"ds_atomic_async",            any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"cooperative_atomic",         any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"global_load_monitor",        any_type,      {{23, 1}, always, false, {gfx1250}}},
    {"flat_load_monitor",          any_type,      {{23, 1}, always, false, {gfx1250}}},
    {"global_load_async_to_lds",   any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"cluster_load_async",         any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"global_store_async",         any_type,      {{22, 1}, always, false, {gfx1250}}},
    {"tensor_",                    any_type,      {{23, 1}, always, false, {gfx1250}}},
    {"wait_asyncmark",             any_type,      {{23, 1}, always, false, {gfx1250}}},
    {"global_load_lds",            any_type,      {{19, 1}, always, false, {gfx942}}},
    {"load_to_lds",                any_type,      {{21, 1}, always, false, {gfx9, gfx90a, gfx942, gfx10}}},
    {"raw_ptr_buffer_load_lds",    any_type,      {{21, 1}, always, false, {gfx9, gfx90a, gfx942, gfx10}}},
    {"struct_ptr_buffer_load_lds", any_type,      {{22, 1}, always, false, {gfx9, gfx90a, gfx942, gfx10}}},
    {"global_load_async_lds",      any_type,      {{23, 1}, always, false, {gfx9, gfx90a, gfx942, gfx10}}},
    {"load_async_to_lds",          any_type,      {{23, 1}, always, false, {gfx9, gfx90a, gfx942, gfx10}}},
    {"raw_ptr_buffer_load_async",  any_type,      {{23, 1}, always, false, {gfx9, gfx90a, gfx942, gfx10}}},
    {"struct_ptr_buffer_load_async", any_type,    {{23, 1}, always, false, {gfx9, gfx90a, gfx942, gfx10}}},
    {"raw_ptr_buffer_atomic_fadd", {Type::f64},   {{24, 1}, always, false, {gfx90a, gfx942, gfx1250}}},
    {"raw_ptr_buffer_atomic_add",  any_type,      {{22, 1}, always, false}},
    {"raw_ptr_buffer_atomic_fadd", {Type::f32},   {{22, 1}, always, false, {gfx90a, gfx942, gfx11, gfx12, gfx1250}}},
    {"raw_ptr_buffer_atomic_fadd", {Type::f16x2}, {{22, 1}, always, false, {gfx90a, gfx942, gfx12, gfx1250}}},
    {"raw_ptr_buffer_atomic_fm",   {Type::f32},   {{22, 1}, always, false, {gfx10, gfx11, gfx12, gfx1250}}},
    {"raw_ptr_buffer_atomic_fm",   {Type::f64},   {{22, 1}, always, false, {gfx90a, gfx942, gfx10, gfx1250}}},
    {"global_atomic",              {Type::f32},   {{19, 1}, always, false, {gfx90a, gfx942, gfx11, gfx12, gfx1250}}},
    {"global_atomic",              {Type::f16x2}, {{19, 1}, always, false, {gfx90a, gfx942, gfx12, gfx1250}}},
    {"flat_atomic",                {Type::f32},   {always,  always, false, {gfx942}}},
    {"",                           {Type::f64},   {always,  always, false, {gfx90a, gfx942}}},
    {"",                           types::halves, {{19, 1}, always, false, {gfx942, gfx12, gfx1250}}},
};
// clang-format on

constexpr ReleaseNumber first_clang_with_cluster_scope{22, 1};
constexpr ReleaseNumber first_clang_with_bfloat16{19, 1};
constexpr ReleaseNumber first_clang_with_fat_pointers{19, 1};

std::optional<std::string> reason_for_absence(std::string_view function, Type type,
                                              const Release& release) {
  const MinimumVersion minimum = minimum_version(function, type);
  if (release.clang < minimum.clang) {
    return concat("clang ", text_of(release.clang), " does not have this builtin");
  }
  if (release.clang >= hip_builtins_deprecated_in && function.starts_with("__hip_atomic_")) {
    return concat("clang ", text_of(release.clang), " no longer has __hip_atomic_*");
  }
  if (release.cuda && !minimum.in_cuda) return "CUDA does not have this function for this type";
  if (minimum.generations.size() != 0 &&
      std::ranges::count(minimum.generations, release.generation) == 0) {
    return "the target does not have this builtin's instruction";
  }
  if (!release.cuda && release.hip < minimum.hip) {
    return concat("HIP ", text_of(release.hip), " does not have this function for this type");
  }
  return std::nullopt;
}

}  // namespace

std::string text_of(ReleaseNumber number) { return concat(number.first, '.', number.second); }

ReleaseNumber release_number(std::string_view version) {
  return {static_cast<int>(leading_number(version)),
          static_cast<int>(leading_number(between(version, ".", ".")))};
}

MinimumVersion minimum_version(std::string_view function, Type type) {
  constexpr std::string_view amdgcn = "__builtin_amdgcn_";
  for (const Row& row : amdgcn_rows) {
    if (function.starts_with(amdgcn) && row.matches(function.substr(amdgcn.size()), type)) {
      return row.minimum;
    }
  }
  for (const Row& row : rows) {
    if (row.matches(function, type)) return row.minimum;
  }
  return {};
}

std::optional<std::string> reason_for_absence(const KernelSpec& spec, const Release& release) {
  if (auto reason = reason_for_absence(info(spec.api).name, spec.type, release)) return reason;
  if (spec.type == Type::bf16 && info(spec.api).is_builtin() &&
      release.clang < first_clang_with_bfloat16) {
    return concat("clang ", text_of(release.clang), " has no atomics on __bf16");
  }
  if (spec.space == Space::buffer &&
      (release.cuda || release.clang < first_clang_with_fat_pointers)) {
    return "the compiler has no buffer fat pointers for this target";
  }
  if (spec.scope == Scope::cluster && release.clang < first_clang_with_cluster_scope) {
    return concat("clang ", text_of(release.clang), " has no cluster scope");
  }
  return std::nullopt;
}

std::optional<std::string> reason_for_absence(const BarrierInfo& barrier, const Release& release) {
  return reason_for_absence(barrier.name, Type::u32, release);
}

std::optional<std::string> reason_for_absence(const FenceInfo& fence, const Release& release) {
  return reason_for_absence(fence.name, Type::u32, release);
}

}  // namespace cts
