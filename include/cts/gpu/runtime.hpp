// The GPU runtime, with its errors as exceptions.
#pragma once

#include "cts/catalog/device.hpp"
#include "cts/errors.hpp"
#include "cts/gpu/platform.hpp"
#include "cts/text.hpp"

namespace cts {

inline void check(hipError_t error, const char* what) {
  if (error == hipSuccess) return;
  static_cast<void>(hipGetLastError());  // or a later call would report it again
  throw DeviceError(concat(what, " failed with ", hipGetErrorName(error)));
}

// Makes another device the current one for a while.
class OnDevice {
 public:
  OnDevice(const Device& home, int index) : home_(home.index), elsewhere_(index != home.index) {
    if (elsewhere_) check(hipSetDevice(index), "hipSetDevice");
  }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice() {
    if (elsewhere_) static_cast<void>(hipSetDevice(home_));
  }

 private:
  int home_;
  bool elsewhere_;
};

inline int peer_index(const Device& device) {
  if (!device.peer) throw Unavailable("there is no peer GPU");
  return device.peer->index;
}

// Lets the peer reach the memory of the device under test.
inline void give_access_to_peer(const Device& device) {
  const OnDevice current(device, peer_index(device));
  const hipError_t error = hipDeviceEnablePeerAccess(device.index, 0);
  if (error == hipErrorPeerAccessAlreadyEnabled) {
    static_cast<void>(hipGetLastError());
  } else {
    check(error, "hipDeviceEnablePeerAccess");
  }
}

}  // namespace cts
