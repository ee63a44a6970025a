// The address space that kernels see: every allocation, and which device may reach it.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "basics.hpp"

namespace hipsim {

// Stands for the host wherever a device's index is expected.
constexpr int host_device = -1;

// What memory, LDS and registers hold before they are written.
constexpr int junk_byte = 0xcd;

// Whatever AMD's runtime allocates or pins is `rocm`.
enum class Origin { device_malloc, host_malloc, host_register, managed, program, arguments, rocm };

struct Region {
  Origin origin;
  // Where the bytes lie. Managed memory stays on the host, as it does without XNACK.
  int device = host_device;
  bool fine_grained = false;
  bool writable = true;
  u64 base = 0;
  u64 size = 0;
  std::byte* bytes = nullptr;

  bool host_visible() const { return device == host_device; }
  bool holds(u64 address, u64 count) const {
    return address - base <= size && count <= size - (address - base);
  }
  std::byte* at(u64 address) const { return bytes + (address - base); }
};

class Memory {
 public:
  static constexpr u64 capacity = u64{16} << 30;

  Memory();
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory();

  // Gives the region an address and bytes. Returns null if the devices' capacity is used up.
  Region* allocate(Region region);
  // Adds memory that another owns, with its bytes at its address unless it says where. Returns null
  // if it overlaps a region.
  Region* adopt(Region region);
  void release(const Region& region);

  Region* find(u64 address);
  // Whether the address is, or once was, hipsim's. If not, it is ordinary host memory.
  bool in_arena(u64 address) const;
  bool has_host_visible_region() const { return host_visible_regions_ != 0; }
  const std::map<u64, Region>& regions() const { return regions_; }
  u64 used() const { return used_; }

  bool reaches(int device, const Region& region) const;
  // Each pair is a device and a peer whose memory it may access.
  std::set<std::pair<int, int>> peer_access;

 private:
  Region* insert(const Region& region);

  std::map<u64, Region> regions_;
  u64 arena_;
  u64 next_address_;
  u64 used_ = 0;
  unsigned host_visible_regions_ = 0;
};

}  // namespace hipsim
