#include <algorithm>
#include <cstdlib>

#include "cts/catalog/installation.hpp"
#include "cts/gpu/device.hpp"
#include "cts/gpu/runtime.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/toolchain.hpp"

namespace cts {
namespace {

// A runtime too old to know the attribute has not promised the capability.
bool has(hipDeviceAttribute_t attribute, int index) {
  int value = 0;
  return hipDeviceGetAttribute(&value, attribute, index) == hipSuccess && value != 0;
}

hipDeviceProp_t properties_of(int index) {
  hipDeviceProp_t properties{};
  check(hipGetDeviceProperties(&properties, index), "hipGetDeviceProperties");
  return properties;
}

bool reaches(int from, int to) {
  int access = 0;
  return hipDeviceCanAccessPeer(&access, from, to) == hipSuccess && access != 0;
}

// A test that ctest gave several GPUs must keep off the others, where other tests run.
bool may_use(int index, const std::vector<int>& allotted) {
  return allotted.size() < 2 || std::ranges::count(allotted, index) > 0;
}

std::optional<Peer> find_peer(const Device& device, int count, const std::vector<int>& allotted) {
  for (int step = 1; step < count; ++step) {
    const int index = (device.index + step) % count;
    if (!may_use(index, allotted) || platform::target_of(properties_of(index)) != device.target ||
        !reaches(index, device.index)) {
      continue;
    }
    int atomics = 0;
    const hipError_t error =
        hipDeviceGetP2PAttribute(&atomics, hipDevP2PAttrNativeAtomicSupported, index, device.index);
    return Peer{.index = index,
                .native_atomics = error == hipSuccess && atomics != 0,
                .shares_fabric = platform::peers_share_fabric(index, device.index),
                .host_atomics = has(hipDeviceAttributeHostNativeAtomicSupported, index)};
  }
  return std::nullopt;
}

std::string version_from(hipError_t (*query)(int*)) {
  int version = 0;
  return query(&version) == hipSuccess ? std::to_string(version) : "unknown";
}

std::string pci_address_of(int index) {
  char address[32] = {};
  return hipDeviceGetPCIBusId(address, sizeof address, index) == hipSuccess ? address : "";
}

// Every launch would fail, as if the toolchain were at fault. Generic targets and PTX fit many
// GPUs.
void check_that_build_has(const std::string& architecture) {
  std::string built;
  for (const std::string& target : build_toolchain().architectures) {
    if (architecture_of(target) == architecture || !target.starts_with("gfx") ||
        target.find("generic") != target.npos) {
      return;
    }
    built += (built.empty() ? "" : ", ") + target;
  }
  throw NoDevice(concat("the GPU is a ", architecture, ", but this build is for ", built));
}

constexpr const char* vendors_runtime =
    std::string_view(platform::vendor) == "AMD" ? "rocm" : "cuda";

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

// What would make every launch fail, or the results name the wrong release.
void check_installation([[maybe_unused]] const Options& options) {
#ifndef CTS_PLATFORM_NVIDIA
  constexpr int patch_numbers = 100'000;
  int version = 0;
  check(hipRuntimeGetVersion(&version), "hipRuntimeGetVersion");
  if (version / patch_numbers != HIP_VERSION / patch_numbers && !options.allows_other_release) {
    throw NoDevice(concat("the suite was built with HIP ", build_toolchain().hip_version,
                          ", but the runtime's version is ", version,
                          ". Correct LD_LIBRARY_PATH, or pass --allow-other-release"));
  }
  if (options.replaces_kernels()) return;
  std::vector<std::string> targets;
  for (int gpu = 0; gpu <= options.device_index; ++gpu)
    targets.push_back(platform::target_of(properties_of(gpu)));
  if (const auto reason = reason_for_no_code(targets, build_toolchain().architectures)) {
    throw NoDevice(*reason);
  }
#endif
}

}  // namespace

Device open_device(const Options& options) {
  const int index = options.device_index;
#ifdef CTS_PLATFORM_NVIDIA
  // Loading a kernel at its first launch would hold up the other threads' launches.
  if (options.action == Options::Action::work) setenv("CUDA_MODULE_LOADING", "EAGER", 0);
#endif
  int count = 0;
  const hipError_t error = hipGetDeviceCount(&count);
  if (error != hipSuccess || count == 0) {
    throw NoDevice(concat("no ", platform::vendor, " GPU can be opened (", hipGetErrorName(error),
                          "); without one, run under hipsim"));
  }
  if (index >= count) {
    throw NoDevice(concat("--device-index is ", index, ", but the last GPU is ", count - 1));
  }
  check_installation(options);
  check(hipSetDevice(index), "hipSetDevice");
  const hipDeviceProp_t properties = properties_of(index);
  const std::string target = platform::target_of(properties);
  if (!options.replaces_kernels()) check_that_build_has(architecture_of(target));
  const bool is_hipsim = std::string_view(properties.name).starts_with("hipsim");
  const bool has_own_runtime = is_hipsim && variable("HIPSIM_RUNTIME") != "rocm";
  Device device{.index = index,
                .name = properties.name,
                .target = target,
                .architecture = architecture_of(target),
                .runtime = has_own_runtime ? "hipsim" : vendors_runtime,
                .runtime_version = version_from(hipRuntimeGetVersion),
                .driver_version = version_from(hipDriverGetVersion),
                // With this variable ROCr takes a software GPU, whoever wrote it.
                .simulated = is_hipsim || std::getenv("HSA_MODEL_TOPOLOGY") != nullptr,
                .wave_size = static_cast<unsigned>(properties.warpSize),
                .compute_units = static_cast<unsigned>(properties.multiProcessorCount),
                .max_block_size = static_cast<unsigned>(properties.maxThreadsPerBlock),
                .cluster_size = platform::cluster_size(properties),
                .integrated = properties.integrated != 0,
                .on_host_fabric = properties.directManagedMemAccessFromHost != 0,
                .host_atomics = has(hipDeviceAttributeHostNativeAtomicSupported, index),
                .managed_memory = has(hipDeviceAttributeManagedMemory, index),
                .concurrent_managed_access = has(hipDeviceAttributeConcurrentManagedAccess, index)};
  device.pci_address = pci_address_of(index);
  device.uuid = platform::uuid_of(index, properties);
  device.cooperative_launch = properties.cooperativeLaunch != 0;
  if (is_hipsim)
    device.simulated_memory = variable("HIPSIM_MEMORY") == "weak" ? "weak" : "sequential";
  device.peer = find_peer(device, count, options.allotted_gpus);
  static_cast<void>(hipGetLastError());
  return device;
}

// A GPU of another kind, such as one built into the processor, may have no code in this build.
GpuPool gpu_pool(const Device& device) {
  const std::string& target = device.target;
  int count = 0;
  check(hipGetDeviceCount(&count), "hipGetDeviceCount");
  GpuPool pool;
  for (int index = 0; index < count; ++index) {
    if (platform::target_of(properties_of(index)) != target) continue;
    for (const int other : pool.indices) {
      pool.all_peers = pool.all_peers && reaches(index, other) && reaches(other, index);
    }
    pool.indices.push_back(index);
  }
  return pool;
}

}  // namespace cts
