#include "promises.hpp"

#include "cts/catalog/support.hpp"

namespace cts::litmus {
namespace {

KernelSpec access_of(const Spec& spec) {
  const auto advances = [](const Event& event) { return event.kind == Event::Kind::advance; };
  const Api api = info(spec.litmus).count_of(advances) > 0
                      ? Api::api___hip_atomic_compare_exchange_strong
                      : spec.primitive.api;
  return {.api = api, .type = Type::u32, .scope = spec.scope};
}

}  // namespace

std::optional<std::string> reason_for_absence(const Spec& spec, const Release& release) {
  if (const FenceInfo* const fence = find_fence(spec.primitive.fence, spec.scope)) {
    if (auto reason = cts::reason_for_absence(*fence, release)) return reason;
  }
  return cts::reason_for_absence(access_of(spec), release);
}

std::optional<Outcome> unless_supported(const Case& test_case, const Device& device,
                                        const Release& release) {
  return unless_supported(access_of(test_case.spec), arrangement_of(test_case), device, release);
}

std::optional<Outcome> unless_supported(const KernelSpec& access, const Arrangement& arrangement,
                                        const Device& device, const Release& release) {
  Use like{.kernel = access, .memory = arrangement.memory};
  if (arrangement.has_host()) like.parties = Parties::host_and_gpu;
  if (arrangement.has_peer() || arrangement.on_peer) like.parties = Parties::peers;
  // An atomic that may do nothing cannot pass a message, so there is no point in a note.
  const Support support = support_for(like, device, release);
  if (support.kind == Support::Kind::gate) return std::nullopt;
  return skipped(support.reason, support.message);
}

}  // namespace cts::litmus
