#include "faults/late_stores.hpp"

#include "isa/host_bytes.hpp"

namespace hipsim {

void LateStores::add(const Access& access, u64 value, u64 due) {
  const Key key{access.wave.serial, access.lane, access.bytes};
  stores_[key] = {value, access.size, schedule_.emplace(due, key)};
  ++waiting_[word_of(access.bytes)];
}

std::vector<LateStores::Stores::iterator> LateStores::own(const Access& access) {
  std::vector<Stores::iterator> found;
  auto store = stores_.lower_bound({access.wave.serial, access.lane, access.bytes + access.size});
  while (store != stores_.begin()) {
    const auto& [wave, lane, bytes] = (--store)->first;
    const bool is_own = wave == access.wave.serial && lane == access.lane;
    if (!is_own || bytes + store->second.size <= access.bytes) break;
    found.push_back(store);
  }
  return found;
}

u64 LateStores::forward(const Access& access, u64 value) {
  for (const auto& store : own(access)) {
    const i64 distance = 8 * (std::get<std::byte*>(store->first) - access.bytes);
    const auto placed = [&](u64 bits) {
      return distance < 0 ? bits >> -distance : bits << distance;
    };
    value = (value & ~placed(low_bits(8 * store->second.size))) | placed(store->second.value);
  }
  return value & low_bits(8 * access.size);
}

void LateStores::complete(Stores::iterator store) {
  std::byte* const bytes = std::get<std::byte*>(store->first);
  store_bytes(bytes, store->second.size, store->second.value);
  if (--waiting_[word_of(bytes)] == 0) waiting_.erase(word_of(bytes));
  schedule_.erase(store->second.due);
  stores_.erase(store);
}

void LateStores::meet(const Access& access) {
  if (stores_.empty()) return;
  for (const auto& store : own(access)) complete(store);
  if (waiting_.contains(word_of(access.bytes))) access.count_change();
}

void LateStores::complete_until(u64 time) {
  while (!schedule_.empty() && schedule_.begin()->first <= time) {
    complete(stores_.find(schedule_.begin()->second));
  }
}

void LateStores::complete_within(std::span<const std::byte> memory) {
  for (auto next = stores_.begin(); next != stores_.end();) {
    const auto store = next++;
    const auto address = reinterpret_cast<u64>(std::get<std::byte*>(store->first));
    if (address - reinterpret_cast<u64>(memory.data()) < memory.size()) complete(store);
  }
}

}  // namespace hipsim
