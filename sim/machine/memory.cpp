#include "machine/memory.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>

namespace hipsim {
namespace {

// Addresses come from an inaccessible mapping and are never used twice. Device memory keeps its
// bytes elsewhere, so the host faults on it, as it does on anything that was freed.
#ifdef __SANITIZE_THREAD__
constexpr u64 arena_size = u64{64} << 30;  // TSan leaves a program little address space
#else
constexpr u64 arena_size = u64{1} << 40;
#endif
constexpr u64 preferred_arena = u64{0x20} << 40;
constexpr u64 page_size = 4096;
constexpr u64 alignment = 256;

void* map(u64 address, u64 size, int protection, int flags) {
  return mmap(reinterpret_cast<void*>(address), size, protection,
              flags | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

}  // namespace

Memory::Memory()
    : arena_(reinterpret_cast<u64>(map(preferred_arena, arena_size, PROT_NONE, 0))),
      next_address_(arena_ + page_size) {
  if (arena_ == reinterpret_cast<u64>(MAP_FAILED)) {
    give_up("cannot reserve ", arena_size >> 30, " GiB of address space; is 'ulimit -v' set?");
  }
}

Memory::~Memory() {
  while (!regions_.empty()) release(regions_.begin()->second);
  munmap(reinterpret_cast<void*>(arena_), arena_size);
}

Region* Memory::allocate(Region region) {
  if (region.size > capacity - used_) return nullptr;
  const u64 span = round_up(region.size, page_size) + page_size;
  if (!in_arena(next_address_ + span)) give_up("no addresses are left for an allocation");
  region.base = next_address_;
  const u64 padded = round_up(region.size, alignment);
  void* const bytes = region.host_visible()
                          ? map(region.base, padded, PROT_READ | PROT_WRITE, MAP_FIXED)
                          : std::aligned_alloc(alignment, padded);
  if (bytes == nullptr || bytes == MAP_FAILED)
    give_up("the host has no memory left for ", padded, " bytes");
  region.bytes = static_cast<std::byte*>(bytes);
  // Most of a program's image is never touched.
  if (region.origin != Origin::program) std::memset(bytes, junk_byte, padded);
  next_address_ += span;
  used_ += region.size;
  return insert(region);
}

Region* Memory::adopt(Region region) {
  const auto next = regions_.lower_bound(region.base);
  const bool reaches_next = next != regions_.end() && next->first - region.base < region.size;
  if (reaches_next || find(region.base) != nullptr) return nullptr;
  if (region.bytes == nullptr) region.bytes = reinterpret_cast<std::byte*>(region.base);
  return insert(region);
}

Region* Memory::insert(const Region& region) {
  if (region.host_visible()) ++host_visible_regions_;
  return &regions_.emplace(region.base, region).first->second;
}

void Memory::release(const Region& region) {
  if (region.host_visible()) --host_visible_regions_;
  if (region.origin != Origin::host_register && region.origin != Origin::rocm) {
    used_ -= region.size;
    if (region.host_visible()) {
      map(region.base, region.size, PROT_NONE, MAP_FIXED);
    } else {
      std::free(region.bytes);
    }
  }
  regions_.erase(u64{region.base});
}

Region* Memory::find(u64 address) {
  auto after = regions_.upper_bound(address);
  if (after == regions_.begin()) return nullptr;
  Region& region = (--after)->second;
  return region.holds(address, 1) ? &region : nullptr;
}

bool Memory::in_arena(u64 address) const { return address - arena_ < arena_size; }

bool Memory::reaches(int device, const Region& region) const {
  return region.host_visible() || region.device == device ||
         peer_access.contains({device, region.device});
}

}  // namespace hipsim
