// The calls from HIP to ROCr that hipsim listens to, or answers where ROCr cannot for a model.
#pragma GCC visibility push(default)
#include <hsa/amd_hsa_signal.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ven_amd_loader.h>
#pragma GCC visibility pop

#include <cstdio>
#include <cstdlib>

#include "rocm/gpu.hpp"
#include "rocm/model_interface.hpp"
#include "rocm/topology.hpp"

using namespace hipsim;
using namespace hipsim::rocm;

namespace {

namespace fs = std::filesystem;

// Pinned memory gets addresses of its own, as from the driver, above those that ROCr hands out.
u64 next_pinned_address = u64{1} << 39;
// The host's address, and the GPU's. Never destroyed, since HIP unpins as the program exits.
auto& pinned = *new std::multimap<void*, u64>;

}  // namespace

// ROCr reads the topology only here, so it is written for the call and removed after it.
hsa_status_t hsa_init() {
  std::string topology;
  try {
    std::string pattern = fs::temp_directory_path() / "hipsim-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) give_up("cannot create ", pattern);
    topology = pattern;
    write_topology(topology, import_settings());
    const hsa_status_t status = start_rocr(HIPSIM_ROCR(hsa_init), topology);
    fs::remove_all(topology);
    return status;
  } catch (const std::exception& error) {
    std::error_code ignored;
    fs::remove_all(topology, ignored);
    stop(error);
  }
}

// ROCr could not start a model a second time, so it stays up.
hsa_status_t hsa_shut_down() { return HSA_STATUS_SUCCESS; }

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void* value) {
  static const auto get_info = HIPSIM_ROCR(hsa_agent_get_info);
  const hsa_status_t status = get_info(agent, attribute, value);
  hsa_device_type_t type{};
  get_info(agent, HSA_AGENT_INFO_DEVICE, &type);
  if (status != HSA_STATUS_SUCCESS || type != HSA_DEVICE_TYPE_GPU) return status;
  const int asked = attribute;
  if (asked == HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES) *static_cast<bool*>(value) = true;
  // The name is how a program can tell that it is simulated.
  if (asked == HSA_AMD_AGENT_INFO_PRODUCT_NAME) {
    constexpr std::size_t name_size = 64;
    const std::string name = join("hipsim ", import_settings().target.architecture().name);
    std::snprintf(static_cast<char*>(value), name_size, "%s", name.c_str());
  }
  return status;
}

// For a cooperative queue ROCr asks the driver for a grid barrier, and on a model it would abort.
// So ROCr makes an ordinary queue, and hipsim adds the barrier.
hsa_status_t hsa_queue_create(hsa_agent_t agent, uint32_t size, hsa_queue_type32_t type,
                              void (*callback)(hsa_status_t, hsa_queue_t*, void*), void* data,
                              uint32_t private_segment_size, uint32_t group_segment_size,
                              hsa_queue_t** queue) {
  const bool is_cooperative = type == HSA_QUEUE_TYPE_COOPERATIVE;
  if (is_cooperative) type = HSA_QUEUE_TYPE_MULTI;
  const hsa_status_t status = HIPSIM_ROCR(hsa_queue_create)(
      agent, size, type, callback, data, private_segment_size, group_segment_size, queue);
  if (status != HSA_STATUS_SUCCESS || !is_cooperative) return status;
  with_gpu([&](Gpu& gpu) {
    for (PacketQueue& known : gpu.queues) {
      if (known.ring() == reinterpret_cast<u64>((*queue)->base_address)) known.make_cooperative();
    }
  });
  return status;
}

// ROCr would abort in these two as well. A priority promises no order, so the seed still decides.
hsa_status_t hsa_amd_queue_set_priority(hsa_queue_t* /*queue*/,
                                        hsa_amd_queue_priority_t /*priority*/) {
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_queue_cu_set_mask(const hsa_queue_t* /*queue*/, uint32_t /*num_cu_mask_count*/,
                                       const uint32_t* /*cu_mask*/) {
  stop(Limit("a stream cannot have a mask of compute units"));
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t executable, hsa_agent_t agent,
                                                   hsa_code_object_reader_t code_object_reader,
                                                   const char* options,
                                                   hsa_loaded_code_object_t* loaded_code_object) {
  hsa_loaded_code_object_t loaded{};
  const hsa_status_t status = HIPSIM_ROCR(hsa_executable_load_agent_code_object)(
      executable, agent, code_object_reader, options, &loaded);
  if (status != HSA_STATUS_SUCCESS) return status;
  if (loaded_code_object != nullptr) *loaded_code_object = loaded;

  hsa_ven_amd_loader_1_01_pfn_t loader{};
  HIPSIM_ROCR(hsa_system_get_major_extension_table)(HSA_EXTENSION_AMD_LOADER, 1, sizeof loader,
                                                    &loader);
  const auto ask = [&](hsa_ven_amd_loader_loaded_code_object_info_t what) {
    u64 value = 0;
    if (loader.hsa_ven_amd_loader_loaded_code_object_get_info(loaded, what, &value) !=
        HSA_STATUS_SUCCESS) {
      stop(Limit("ROCr does not say where it loaded a code object"));
    }
    return value;
  };
  const Bytes file(reinterpret_cast<const char*>(ask(
                       HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_CODE_OBJECT_STORAGE_MEMORY_BASE)),
                   ask(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_CODE_OBJECT_STORAGE_MEMORY_SIZE));
  const u64 base = ask(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_LOAD_DELTA);
  with_gpu([&](Gpu& gpu) { gpu.machine.executables.add(file, base); });
  return status;
}

// ROCr aborts when asked to pin memory for a model.
hsa_status_t hsa_amd_memory_lock_to_pool(void* host_ptr, size_t size, hsa_agent_t* /*agents*/,
                                         int /*num_agent*/, hsa_amd_memory_pool_t pool,
                                         uint32_t /*flags*/, void** agent_ptr) {
  constexpr u64 page_size = 4096;
  u32 kind = 0;
  const hsa_status_t status =
      HIPSIM_ROCR(hsa_amd_memory_pool_get_info)(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &kind);
  if (status != HSA_STATUS_SUCCESS) return status;
  return with_gpu([&](Gpu& gpu) {
    const u64 base = next_pinned_address + reinterpret_cast<u64>(host_ptr) % page_size;
    next_pinned_address = round_up(base + size, page_size) + page_size;
    gpu.machine.hardware.memory.adopt(
        {.origin = Origin::rocm,
         .fine_grained = (kind & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED) == 0,
         .base = base,
         .size = size,
         .bytes = static_cast<std::byte*>(host_ptr)});
    pinned.emplace(host_ptr, base);
    *agent_ptr = reinterpret_cast<void*>(base);
    return HSA_STATUS_SUCCESS;
  });
}

hsa_status_t hsa_amd_memory_unlock(void* host_ptr) {
  return with_gpu([&](Gpu& gpu) {
    const auto oldest = pinned.lower_bound(host_ptr);
    if (oldest == pinned.end() || oldest->first != host_ptr) return HSA_STATUS_ERROR;
    Memory& memory = gpu.machine.hardware.memory;
    memory.release(*memory.find(oldest->second));
    pinned.erase(oldest);
    return HSA_STATUS_SUCCESS;
  });
}

// ROCr converts time stamps by the driver's clock counters, which for a model are all zero.
hsa_status_t hsa_amd_profiling_get_dispatch_time(hsa_agent_t /*agent*/, hsa_signal_t signal,
                                                 hsa_amd_profiling_dispatch_time_t* time) {
  const auto& stamps = *reinterpret_cast<const amd_signal_t*>(signal.handle);
  *time = {stamps.start_ts, stamps.end_ts};
  return HSA_STATUS_SUCCESS;
}
