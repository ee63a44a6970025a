// HIP's calls for devices, peers, versions and errors.
#include <algorithm>
#include <cstdio>
#include <limits>
#include <utility>

#include "runtime/runtime.hpp"

using namespace hipsim;

namespace {

// HSA's link types.
constexpr u32 pcie_link = 2;
constexpr u32 xgmi_link = 4;

hipDeviceProp_t properties_of(const Runtime& state, int device) {
  const Target& target = state.settings().target;
  const Architecture& architecture = target.architecture();
  hipDeviceProp_t properties{};
  std::snprintf(properties.name, sizeof properties.name, "%s",
                join("hipsim ", architecture.name).c_str());
  std::snprintf(properties.gcnArchName, sizeof properties.gcnArchName, "%s", target.id().c_str());
  properties.major = architecture.major;
  // A name ends in the minor version and the stepping.
  properties.minor = architecture.name[architecture.name.size() - 2] - '0';
  properties.warpSize = static_cast<int>(architecture.wave_size);
  properties.totalGlobalMem = Memory::capacity;
  properties.sharedMemPerBlock = state.max_lds_size();
  properties.maxSharedMemoryPerMultiProcessor = properties.sharedMemPerBlock;
  properties.maxThreadsPerBlock = max_block_size;
  std::ranges::fill(properties.maxThreadsDim, max_block_size);
  std::ranges::fill(properties.maxGridSize, std::numeric_limits<int>::max());
  properties.multiProcessorCount = state.settings().compute_units;
  properties.maxThreadsPerMultiProcessor = threads_per_compute_unit;
  properties.concurrentKernels = 1;
  properties.cooperativeLaunch = 1;
  properties.canMapHostMemory = 1;
  properties.managedMemory = 1;
  properties.concurrentManagedAccess = 1;
  properties.pciBusID = device;
#if HIP_VERSION_MAJOR >= 6
  properties.hostNativeAtomicSupported = 1;
  properties.sharedMemPerBlockOptin = properties.sharedMemPerBlock;
  properties.sharedMemPerMultiprocessor = properties.sharedMemPerBlock;
#endif
  return properties;
}

i64 attribute_of(const hipDeviceProp_t& properties, hipDeviceAttribute_t attribute) {
  switch (attribute) {
    case hipDeviceAttributeCanMapHostMemory: return properties.canMapHostMemory;
    case hipDeviceAttributeComputeCapabilityMajor: return properties.major;
    case hipDeviceAttributeComputeCapabilityMinor: return properties.minor;
    case hipDeviceAttributeConcurrentKernels: return properties.concurrentKernels;
    case hipDeviceAttributeConcurrentManagedAccess: return properties.concurrentManagedAccess;
    case hipDeviceAttributeCooperativeLaunch: return properties.cooperativeLaunch;
    case hipDeviceAttributeHostNativeAtomicSupported: return 1;
    case hipDeviceAttributeIntegrated: return properties.integrated;
    case hipDeviceAttributeManagedMemory: return properties.managedMemory;
    case hipDeviceAttributeMaxBlockDimX: return properties.maxThreadsDim[0];
    case hipDeviceAttributeMaxBlockDimY: return properties.maxThreadsDim[1];
    case hipDeviceAttributeMaxBlockDimZ: return properties.maxThreadsDim[2];
    case hipDeviceAttributeMaxGridDimX: return properties.maxGridSize[0];
    case hipDeviceAttributeMaxGridDimY: return properties.maxGridSize[1];
    case hipDeviceAttributeMaxGridDimZ: return properties.maxGridSize[2];
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
    case hipDeviceAttributeMaxSharedMemoryPerMultiprocessor:
    case hipDeviceAttributeSharedMemPerBlockOptin:
      return static_cast<i64>(properties.sharedMemPerBlock);
    case hipDeviceAttributeMaxThreadsPerBlock: return properties.maxThreadsPerBlock;
    case hipDeviceAttributeMaxThreadsPerMultiProcessor:
      return properties.maxThreadsPerMultiProcessor;
    case hipDeviceAttributeMultiprocessorCount: return properties.multiProcessorCount;
    case hipDeviceAttributePageableMemoryAccess: return properties.pageableMemoryAccess;
    case hipDeviceAttributeWarpSize: return properties.warpSize;
    default: stop_at_unknown("attribute ", attribute, " in hipDeviceGetAttribute");
  }
}

bool are_peers(const Runtime& state, int device, int peer) {
  return state.has_device(device) && state.has_device(peer) && device != peer;
}

}  // namespace

hipError_t hipInit(unsigned flags) {
  return hip_call([&](Runtime&) { return flags == 0 ? hipSuccess : hipErrorInvalidValue; });
}

hipError_t hipRuntimeGetVersion(int* runtimeVersion) {
  return hip_call([&](Runtime&) { return answer(runtimeVersion, HIP_VERSION); });
}

hipError_t hipDriverGetVersion(int* driverVersion) { return hipRuntimeGetVersion(driverVersion); }

hipError_t hipGetLastError() { return std::exchange(this_thread().last_error, hipSuccess); }

hipError_t hipPeekAtLastError() { return this_thread().last_error; }

hipError_t hipGetDeviceCount(int* count) {
  return hip_call([&](Runtime& state) { return answer(count, state.settings().devices); });
}

hipError_t hipGetDevice(int* deviceId) {
  return hip_call([&](Runtime&) { return answer(deviceId, this_thread().device); });
}

hipError_t hipSetDevice(int deviceId) {
  return hip_call([&](Runtime& state) {
    return state.has_device(deviceId) ? answer(&this_thread().device, deviceId)
                                      : hipErrorInvalidDevice;
  });
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* prop, int deviceId) {
  return hip_call([&](Runtime& state) {
    if (!state.has_device(deviceId)) return hipErrorInvalidDevice;
    return answer(prop, properties_of(state, deviceId));
  });
}

hipError_t hipDeviceGetAttribute(int* pi, hipDeviceAttribute_t attr, int deviceId) {
  return hip_call([&](Runtime& state) {
    if (!state.has_device(deviceId)) return hipErrorInvalidDevice;
    return answer(pi, attribute_of(properties_of(state, deviceId), attr));
  });
}

hipError_t hipDeviceGetPCIBusId(char* pciBusId, int len, int device) {
  return hip_call([&](Runtime& state) {
    if (!state.has_device(device)) return hipErrorInvalidDevice;
    if (pciBusId == nullptr || len <= 0) return hipErrorInvalidValue;
    std::snprintf(pciBusId, len, "0000:%02x:00.0", device);
    return hipSuccess;
  });
}

// A simulated device is no particular card, so its UUID is all zero bytes.
hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) {
  return hip_call([&](Runtime& state) {
    return state.has_device(device) ? answer(uuid, hipUUID{}) : hipErrorInvalidDevice;
  });
}

hipError_t hipDeviceCanAccessPeer(int* canAccessPeer, int deviceId, int peerDeviceId) {
  return hip_call([&](Runtime& state) {
    if (!state.has_device(deviceId) || !state.has_device(peerDeviceId)) {
      return hipErrorInvalidDevice;
    }
    return answer(canAccessPeer, deviceId != peerDeviceId);
  });
}

hipError_t hipDeviceEnablePeerAccess(int peerDeviceId, unsigned flags) {
  return hip_call([&](Runtime& state) {
    const int device = this_thread().device;
    if (flags != 0) return hipErrorInvalidValue;
    if (!are_peers(state, device, peerDeviceId)) return hipErrorInvalidDevice;
    const bool is_new = state.hardware.memory.peer_access.insert({device, peerDeviceId}).second;
    return is_new ? hipSuccess : hipErrorPeerAccessAlreadyEnabled;
  });
}

hipError_t hipDeviceDisablePeerAccess(int peerDeviceId) {
  return hip_call([&](Runtime& state) {
    const auto erased =
        state.hardware.memory.peer_access.erase({this_thread().device, peerDeviceId});
    return erased != 0 ? hipSuccess : hipErrorPeerAccessNotEnabled;
  });
}

hipError_t hipDeviceGetP2PAttribute(int* value, hipDeviceP2PAttr attr, int srcDevice,
                                    int dstDevice) {
  return hip_call([&](Runtime& state) {
    if (!are_peers(state, srcDevice, dstDevice)) return hipErrorInvalidDevice;
    if (attr != hipDevP2PAttrAccessSupported && attr != hipDevP2PAttrNativeAtomicSupported) {
      stop_at_unknown("attribute ", attr, " in hipDeviceGetP2PAttribute");
    }
    return answer(value, 1);
  });
}

hipError_t hipExtGetLinkTypeAndHopCount(int device1, int device2, u32* linktype, u32* hopcount) {
  return hip_call([&](Runtime& state) {
    if (!are_peers(state, device1, device2) || hopcount == nullptr) return hipErrorInvalidValue;
    const bool fabric = state.settings().target.architecture().infinity_fabric_peers;
    *hopcount = fabric ? 1 : 2;
    return answer(linktype, fabric ? xgmi_link : pcie_link);
  });
}
