#include "promises.hpp"

#include "cts/support.hpp"
#include "cts/text.hpp"

namespace cts::litmus {
namespace {

constexpr ReleaseNumber scoped_fence_arrival{20, 1};

KernelSpec access_of(const Spec& spec) {
  const auto advances = [](const Step& step) { return step.kind == Step::Kind::advance; };
  const Api api = info(spec.shape).count_of(advances) > 0
                      ? Api::api___hip_atomic_compare_exchange_strong
                      : spec.through.api;
  return {.api = api, .type = Type::u32, .scope = spec.scope};
}

}  // namespace

std::optional<std::string> excuse_for_absence(const Spec& spec, const Release& release) {
  if (spec.through.fence == Fence::amdgcn && release.cuda) return "CUDA does not have this fence";
  if (spec.through.fence == Fence::scoped && release.clang < scoped_fence_arrival) {
    return concat("clang ", release.clang.first, '.', release.clang.second,
                  " does not have this builtin");
  }
  return cts::excuse_for_absence(access_of(spec), release);
}

std::optional<std::string> reason_to_skip(const Case& test_case, const Device& device,
                                          const Release& release) {
  cts::Case like{.kernel = access_of(test_case.spec), .memory = test_case.memory};
  if (test_case.has_host()) like.parties = Parties::host_and_gpu;
  if (test_case.has_peer() || test_case.on_peer) like.parties = Parties::peers;
  // An atomic that may do nothing cannot pass a message, so there is no point in a note.
  const Support support = support_for(like, device, release);
  if (support.kind == Support::Kind::gate) return std::nullopt;
  return support.reason;
}

}  // namespace cts::litmus
