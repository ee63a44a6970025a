#include "cts/gpu/kernel_registry.hpp"

#include <map>
#include <stdexcept>
#include <unordered_map>
#include <vector>

#include "built_in_kernels.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

struct Registered {
  std::vector<std::span<const KernelEntry>> unindexed;  // a process indexes only the topics it runs
  std::unordered_map<KernelKey, const KernelEntry*> by_key;
};

Registered& kernels_of(std::string_view topic) {
  static std::map<std::string_view, Registered> topics;
  return topics[topic];
}

}  // namespace

void register_kernels(std::string_view topic, std::span<const KernelEntry> entries) {
  kernels_of(topic).unindexed.push_back(entries);
}

bool has_kernels(std::string_view topic) {
  const Registered& kernels = kernels_of(topic);
  return !kernels.unindexed.empty() || !kernels.by_key.empty();
}

const KernelEntry& registered_kernel(std::string_view topic, KernelKey key) {
  Registered& kernels = kernels_of(topic);
  for (; !kernels.unindexed.empty(); kernels.unindexed.pop_back()) {
    for (const KernelEntry& entry : kernels.unindexed.back()) kernels.by_key[entry.key] = &entry;
  }
  const auto found = kernels.by_key.find(key);
  if (found == kernels.by_key.end()) {
    throw std::logic_error(
        concat("kernels/", topic, " has no kernel with the key 0x", std::hex, key));
  }
  return *found->second;
}

}  // namespace cts
