#include "probe.hpp"

#include "cts/catalog/axes.hpp"

namespace cts::lowering {

const std::vector<Function>& functions() {
  static const std::vector<Function> all = [] {
    std::vector<Function> list;
    for (std::size_t i = 0; i < api_count; ++i) {
      const ApiInfo& api = api_table[i];
      list.push_back({api.name, api.is_builtin() ? api.family : Family::wrapper, Api(i)});
    }
    for (const FenceInfo& fence : fence_table)
      list.push_back({fence.name, fence.family, {}, &fence});
    for (const FenceInfo& fence : gnu_fence_table)
      list.push_back({fence.name, fence.family, {}, &fence});
    for (const BarrierInfo& barrier : barrier_table)
      list.push_back({barrier.name, barrier.family(), {}, nullptr, &barrier});
    return list;
  }();
  return all;
}

std::vector<std::string_view> Probe::mask_names() const {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < std::size(fence_masks); ++i) {
    if ((masks >> i & 1) != 0) names.push_back(fence_masks[i].name);
  }
  return names;
}

bool Probe::covers(Space space) const {
  for (std::size_t i = 0; i < std::size(fence_masks); ++i) {
    const bool is_needed = space == Space::generic || space == fence_masks[i].space;
    if (masks != 0 && is_needed && (masks >> i & 1) == 0) return false;
  }
  return true;
}

bool Probe::may_be_rejected() const {
  return fence != nullptr && fence->fence == Fence::amdgcn && access.order <= Order::consume;
}

bool Probe::releases() const {
  if (barrier != nullptr) return true;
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
  constexpr std::string_view surroundings[] = {"nothing",      "global",  "shared", "global-store",
                                               "shared-store", "itself",  "loop",   "variable",
                                               "record",       "branches"};
  constexpr std::string_view operands[] = {"", "identity", "negated", "all-ones", "constant"};
  const KernelSpec& access = probe.access;
  if (probe.barrier != nullptr) {
    parameters.add("with", probe.barrier == &split_barrier ? "split-barrier" : "barrier");
  } else if (probe.fence != nullptr || probe.transfer != nullptr) {
    parameters.add("with", info(probe.operation()).code);
  } else {
    parameters.add("type", info(access.type).name);
  }
  add_parameters(parameters, access);
  std::string masks;
  for (const std::string_view mask : probe.mask_names())
    masks.append(masks.empty() ? "" : "+").append(mask);
  if (!masks.empty()) parameters.add("fence-mask", masks);
  if (probe.barrier == nullptr) parameters.add("space", word_for(access.space));
  parameters.add_switch("any-memory", access.any_memory);
  if (access.shape != Shape::per_lane) parameters.add("shape", "uniform");
  if (probe.operand != Operand::unknown)
    parameters.add("operand", operands[static_cast<int>(probe.operand)]);
  if (access.discards) parameters.add("result", "discarded");
  parameters.add("around", surroundings[static_cast<int>(probe.surroundings)]);
}

}  // namespace cts::lowering
