#include "weak/device_caches.hpp"

#include <algorithm>

namespace hipsim::weak {
namespace {

// Vector stores do not reach it, and no fence within a kernel invalidates it.
constexpr Level scalar_level{"scalar cache", Owner::group};

}  // namespace

DeviceCaches::DeviceCaches(const Generation& generation) {
  const auto add = [&](Owner owner, Cache* parent) {
    for (unsigned depth = 0; depth < generation.levels.size(); ++depth) {
      const Level& level = generation.levels[depth];
      if (level.owner == owner) return &caches_.emplace_back(level, depth, parent, pages_);
    }
    return parent;
  };
  Cache* const of_device = add(Owner::device, nullptr);
  for (Group& group : groups_) {
    Cache* const of_group = add(Owner::group, of_device);
    for (Cache*& cache : group.vector) cache = add(Owner::compute_unit, of_group);
    group.scalar = &caches_.emplace_back(scalar_level, 0, of_group, pages_);
  }
  first_order_ = groups_;
}

void DeviceCaches::start_anew() {
  write_back();
  invalidate();
  pages_.forget();
  groups_ = first_order_;
  taken_ = 0;
}

const DeviceCaches::Group& DeviceCaches::next_group(Random& random) {
  const unsigned index = taken_++ % group_count;
  std::swap(groups_[index], groups_[index + random.below(group_count - index)]);
  return groups_[index];
}

void DeviceCaches::prefetch(const Piece& piece) {
  for (const Group& group : groups_) {
    for (Cache* const cache : {group.vector[0], group.vector[1], group.scalar}) {
      Cache::locate(cache, piece, 0, false);
    }
  }
}

void DeviceCaches::invalidate() {
  for (Cache& cache : caches_) cache.invalidate();
}

void DeviceCaches::write_back() {
  std::for_each(caches_.rbegin(), caches_.rend(), [](Cache& cache) { cache.write_back(); });
}

}  // namespace hipsim::weak
