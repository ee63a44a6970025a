#include "cts/runner/parameters.hpp"

#include <algorithm>

namespace cts {

Parameters& Parameters::function(Api api) {
  return add("function", info(api).name, "").add("operation", info(info(api).operation).code, "");
}

Parameters& Parameters::function(const FenceInfo& fence) {
  return add("function", fence.name, "").add("operation", "fence", "");
}

Parameters& Parameters::function(const BarrierInfo& barrier) {
  return add("function", barrier.name, "").add("operation", "fence", "");
}

Parameters& Parameters::add(std::string_view key, std::string_view value) {
  add(key, value, key);
  name_.append("=").append(value);
  return *this;
}

Parameters& Parameters::add(std::string_view key, std::string_view value, std::string_view shown) {
  if (!shown.empty()) name_.append(name_.empty() ? "" : " ").append(shown);
  if (find(key) == nullptr) entries_.push_back({std::string(key), std::string(value)});
  return *this;
}

const std::string* Parameters::find(std::string_view key) const {
  const auto entry = std::ranges::find(entries_, key, &Entry::key);
  return entry != entries_.end() ? &entry->value : nullptr;
}

}  // namespace cts
