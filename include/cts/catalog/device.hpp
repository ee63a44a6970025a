// A GPU, as its runtime describes it.
#pragma once

#include <optional>
#include <string>

namespace cts {

// A second GPU of the same kind that can reach the device's memory.
struct Peer {
  int index = 0;
  bool native_atomics = false;
  bool shares_fabric = false;  // Infinity Fabric or NVLink, not PCIe
  bool host_atomics = false;
};

struct Device {
  int index = 0;
  std::string name;
  std::string target;  // in full: "gfx942:sramecc+:xnack-", "sm_90"
  std::string architecture;
  std::string runtime = {};  // "rocm", "cuda", or "hipsim" for the simulator's own
  std::string runtime_version;
  std::string driver_version;
  bool simulated = false;
  unsigned wave_size = 0;
  unsigned compute_units = 0;
  unsigned max_block_size = 0;
  unsigned cluster_size = 0;  // zero where there are no clusters
  bool integrated = false;
  bool on_host_fabric = false;  // linked to the processor by Infinity Fabric, not PCIe
  bool host_atomics = false;    // the link to the host carries atomics
  bool managed_memory = false;
  bool concurrent_managed_access = false;
  std::optional<Peer> peer = {};
  std::string pci_address = {};  // these two are empty if the runtime does not say
  std::string uuid = {};
  bool cooperative_launch = false;
  std::string simulated_memory = {};  // hipsim's model of it: "weak" or "sequential"
};

}  // namespace cts
