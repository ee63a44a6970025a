// The simulated architectures, and the target IDs that name them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipsim {

// Kinds of atomic instruction that do nothing on some kind of fine-grained memory.
enum AtomicKinds : unsigned {
  no_atomics = 0,
  float_atomics = 1,
  // Everything on integers but add, swap and compare-and-swap, which are all that PCIe has.
  non_pcie_integer_atomics = 2,
};

struct Architecture {
  std::string_view name;
  std::string_view default_features;
  int major;
  int minor;
  unsigned wave_size;
  bool packed_thread_ids;
  bool infinity_fabric_peers;
  unsigned ignored_on_device;
  unsigned ignored_over_pcie;
};

class Target {
 public:
  // Takes "gfx90a" or "gfx90a:xnack+". Features that are left out get their defaults.
  explicit Target(std::string_view id);

  const Architecture& architecture() const { return *architecture_; }
  std::string id() const;
  // Whether code that was built for a target ID runs here.
  bool runs(std::string_view id) const;

 private:
  const Architecture* architecture_;
  std::vector<std::string> features_;
};

}  // namespace hipsim
