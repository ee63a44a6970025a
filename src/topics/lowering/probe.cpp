#include "probe.hpp"

#include "cts/catalog/axes.hpp"

namespace cts::lowering {

const std::vector<Function>& functions() {
  static const std::vector<Function> all = [] {
    std::vector<Function> list;
    list.reserve(api_count + std::size(fence_table));
    for (std::size_t i = 0; i < api_count; ++i) {
      const ApiInfo& api = api_table[i];
      list.push_back(
          {api.name, api.takes_order_and_scope() ? api.family : Family::wrapper, Api(i)});
    }
    for (const FenceInfo& fence : fence_table)
      list.push_back({fence.name, fence.family, {}, &fence});
    return list;
  }();
  return all;
}

bool Probe::releases() const {
  const bool writes =
      fence != nullptr ? operation() == Operation::store : operation() != Operation::load;
  return writes && is_release(access.order);
}

bool Probe::acquires() const {
  if (operation() == Operation::store || (fence != nullptr && follows_store())) return false;
  return is_acquire(access.order) || is_acquire(access.failure_order);
}

// A read-modify-write is known by its mnemonic, and its loop may start with a load of 32 bits.
unsigned Probe::width_before() const {
  return info(access.api).is_load_or_store() && width() == 8 ? 32 : 8;
}

unsigned Probe::width_after() const {
  return info(access.api).is_load_or_store() && width() == 16 ? 32 : 16;
}

void add_parameters(Parameters& parameters, const KernelSpec& call) {
  parameters.add("scope", word_for(call.scope)).add("order", word_for(call.order));
  if (info(call.api).returns_flag()) parameters.add("failure", word_for(call.failure_order));
  parameters.add_switch("weak", call.weak).add_switch("volatile", call.is_volatile);
}

std::string name_of_call(const KernelSpec& call) {
  Parameters parameters;
  add_parameters(parameters, call);
  return parameters.name();
}

void add_parameters(Parameters& parameters, const Probe& probe) {
  constexpr std::string_view surroundings[] = {"nothing",      "global", "shared", "global-store",
                                               "shared-store", "itself", "loop"};
  const KernelSpec& access = probe.access;
  if (probe.fence == nullptr) {
    parameters.add("type", info(access.type).name);
  } else {
    parameters.add("with", info(probe.operation()).code);
  }
  add_parameters(parameters, access);
  parameters.add("space", word_for(access.space));
  if (access.shape != Shape::per_lane) parameters.add("shape", "uniform");
  if (probe.identity_operand) parameters.add("operand", "identity");
  if (access.discards) parameters.add("result", "discarded");
  parameters.add("around", surroundings[static_cast<int>(probe.surroundings)]);
}

}  // namespace cts::lowering
