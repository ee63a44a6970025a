// The simulated architectures, and the target IDs that name them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipsim {

// What becomes of an atomic instruction on fine-grained memory.
enum class AtomicSupport {
  works,
  // At system scope it is a load and then a store, between which the host can write.
  device_scope_only,
  // It leaves memory alone and returns zero.
  does_nothing,
};

struct Architecture {
  std::string_view name;
  // The generic target whose code runs here too.
  std::string_view generic;
  std::string_view default_features;
  int major;
  // What HIP reports. From gfx10 on, a kernel may ask for 64 lanes all the same.
  unsigned wave_size;
  unsigned lds_kibibytes;
  bool packed_thread_ids;
  bool infinity_fabric_peers;
  // Float atomics on the device's own memory, or on a peer's over Infinity Fabric.
  AtomicSupport local_float_atomics;
  // All but integer add, swap and compare-and-swap, on the host's memory or a PCIe peer's.
  AtomicSupport atomics_that_pcie_lacks;
};

class Target {
 public:
  // Takes "gfx90a" or "gfx90a:xnack+". Features that are left out get their defaults. A generic
  // target stands for the first architecture that runs it.
  explicit Target(std::string_view id);

  const Architecture& architecture() const { return architecture_; }
  std::string id() const;
  // Whether code that was built for a target ID runs here.
  bool runs(std::string_view id) const;

 private:
  Architecture architecture_;
  std::vector<std::string> features_;
};

}  // namespace hipsim
