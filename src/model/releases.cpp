#include <algorithm>

#include "cts/release.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

constexpr ReleaseNumber always{};
constexpr ReleaseNumber never{1'000'000, 0};
constexpr TypeSet any_type = types::numbers | types::narrow;

// From which release on a function has to exist. The first row that matches counts, and what
// matches none has always existed. An earlier release that has the function is tested too.
struct Arrival {
  std::string_view name;  // a prefix
  TypeSet types;
  ReleaseNumber clang;
  ReleaseNumber hip;
  bool in_cuda;
};

// A vendor's clang "N.0" is cut at any time before upstream's N.1, so it may lack what that has.
// clang-format off
constexpr Arrival arrivals[] = {
    {"__hip_atomic_fetch_sub",     any_type,                   {18, 0}, always, true},
    {"__hip_atomic_",              any_type,                   always,  always, true},
    {"__scoped_atomic_fetch_uinc", any_type,                   {22, 1}, always, true},
    {"__scoped_atomic_fetch_udec", any_type,                   {22, 1}, always, true},
    {"__scoped_atomic_",           any_type,                   {18, 1}, always, true},
    {"atomicAddNoRet",             any_type,                   always,  always, false},
    {"atomicAdd",                  types::halves,              always,  never,  true},
    {"atomicCAS_system",           {Type::u16},                always,  never,  false},
    {"atomicCAS",                  {Type::u16},                always,  never,  true},
    {"atomicInc_system",           any_type,                   always,  never,  true},
    {"atomicDec_system",           any_type,                   always,  never,  true},
    {"atomicMin",                  {Type::i64},                always,  {6, 4}, true},
    {"atomicMax",                  {Type::i64},                always,  {6, 4}, true},
    {"atomic",                     {Type::i64},                always,  never,  true},
    {"atomic",                     {Type::ulong},              always,  always, false},
    {"atomicAdd",                  types::floats,              always,  always, true},
    {"atomicExch",                 {Type::f32},                always,  always, true},
    {"atomic",                     types::floats,              always,  always, false},
    {"atomicSub",                  {Type::u64},                always,  always, false},
    {"safeAtomicAdd",              any_type,                   always,  always, false},
    {"unsafeAtomicAdd",            types::floats,              always,  always, false},
    {"unsafeAtomicAdd",            {Type::f16, Type::bf16},    always,  never,  false},
    {"safeAtomic",                 any_type,                   always,  {6, 4}, false},
    {"unsafeAtomic",               any_type,                   always,  {6, 4}, false},
};
// clang-format on

constexpr ReleaseNumber cluster_scope_arrival{22, 1};

std::string text_of(ReleaseNumber number) { return concat(number.first, '.', number.second); }

}  // namespace

std::optional<std::string> excuse_for_absence(const KernelSpec& spec, const Release& release) {
  const std::string_view name = info(spec.api).name;
  const auto* const arrival = std::ranges::find_if(arrivals, [&](const Arrival& row) {
    return name.starts_with(row.name) && row.types.contains(spec.type);
  });
  if (arrival != std::end(arrivals)) {
    if (release.clang < arrival->clang) {
      return concat("clang ", text_of(release.clang), " does not have this builtin");
    }
    if (release.cuda && !arrival->in_cuda) return "CUDA does not have this function for this type";
    if (!release.cuda && release.hip < arrival->hip) {
      return concat("HIP ", text_of(release.hip), " does not have this function for this type");
    }
  }
  if (spec.scope == Scope::cluster && release.clang < cluster_scope_arrival) {
    return concat("clang ", text_of(release.clang), " has no cluster scope");
  }
  return std::nullopt;
}

}  // namespace cts
