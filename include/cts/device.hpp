// The device under test, and what the runtime says of it.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

namespace cts {

// A runtime call failed.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The runtime declined an allocation that it is free to decline.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// There is no device to test, so that no case which needs one can run.
struct NoDevice : std::runtime_error {
  using std::runtime_error::runtime_error;
};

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
  std::string runtime_version;
  std::string driver_version;
  bool simulated = false;
  unsigned wave_size = 0;
  unsigned compute_units = 0;
  unsigned max_block_size = 0;
  unsigned cluster_size = 0;  // zero where there are no clusters
  bool integrated = false;
  bool host_atomics = false;  // the link to the host carries atomics
  bool managed_memory = false;
  bool concurrent_managed_access = false;
  std::optional<Peer> peer = {};
};

// A target ID without its features.
inline std::string architecture_of(const std::string& target) {
  return target.substr(0, target.find(':'));
}

// Opens the device that --device-index names, on first use. Throws NoDevice.
const Device& device();

// The same, for what can also run without one: null where device() would throw.
const Device* device_if_present();

}  // namespace cts
