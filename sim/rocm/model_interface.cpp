// Version 0.4, from hsakmtmodeliface.h in ROCr's sources. No package installs that header.
#include "rocm/model_interface.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

#include "rocm/gpu.hpp"
#include "rocm/topology.hpp"

namespace hipsim::rocm {
namespace {

constexpr std::string_view known_rocr = "libhsa-runtime64.so.1.18.";

// The driver's KFD_IOC_ALLOC_MEM_FLAGS.
constexpr u32 in_vram = 1U << 0;
constexpr u32 fine_grained = 7U << 24;  // extended coherent, uncached or coherent
constexpr u32 writable = 1U << 31;
constexpr u32 aql_queue_type = 2;

struct QueueInfo {
  u64 ring;
  u64 write_index;
  u64 read_index;
  u64* doorbell;
  u32 ring_bytes;
  u32 type;
};

bool offered = false;
// Where the GPU's address 0 lies for the host.
std::byte* aperture = nullptr;
// For avoid_trap_handler.
bool gets_trap_handler = false;
u32* changed_major = nullptr;

// There is one GPU, so its handle only has to be other than null.
void* create() { return &offered; }

// For a model, ROCr 1.18 clears a table whose size is an uninitialized variable, in practice the
// low half of a stack address: up to 4 GiB, and seconds. So it starts on a stack where that is low.
void call_on_low_stack(const std::function<void()>& function) {
  constexpr u64 step = u64{1} << 32;
  constexpr u64 stack_size = 2 << 20;
  void* const space =
      mmap(nullptr, step + stack_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  void* const stack = reinterpret_cast<void*>(round_up(reinterpret_cast<u64>(space), step));
  const auto call = [](void* argument) -> void* {
    (*static_cast<const std::function<void()>*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes{};
  pthread_t thread{};
  if (space == MAP_FAILED || mprotect(stack, stack_size, PROT_READ | PROT_WRITE) != 0 ||
      pthread_attr_init(&attributes) != 0 ||
      pthread_attr_setstack(&attributes, stack, stack_size) != 0 ||
      pthread_create(&thread, &attributes, call, const_cast<std::function<void()>*>(&function)) !=
          0) {
    give_up("cannot make a thread to start ROCr on");
  }
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  munmap(space, step + stack_size);
}

// ROCr gives gfx90a and gfx10 a trap handler as it starts, by an ioctl at which its model of the
// driver aborts. It gives none to gfx11, and hipsim needs none, since it reports traps itself. No
// setting turns the handler off, so ROCr's record of the ISA says gfx11 for the rest of the start.
hsa_status_t avoid_trap_handler(hsa_agent_t agent, void* /*data*/) {
  constexpr std::size_t words_in_record = 24;
  hsa_device_type_t type{};
  hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type);
  if (type != HSA_DEVICE_TYPE_GPU) return HSA_STATUS_SUCCESS;
  hsa_isa_t isa{};
  hsa_agent_get_info(agent, HSA_AGENT_INFO_ISA, &isa);
  const Architecture architecture = import_settings().target.architecture();
  // The record has them in a std::tuple, which puts its last element first.
  const auto version = isa_version(architecture);
  const auto found =
      std::ranges::search(std::span(reinterpret_cast<u32*>(isa.handle), words_in_record),
                          std::array{version.stepping, version.minor, version.major});
  if (found.empty()) stop(Limit(join("this build of ROCr cannot start with ", architecture.name)));
  changed_major = &found.back();
  *changed_major = 11;
  return HSA_STATUS_INFO_BREAK;
}

void add_memory(void* /*model*/, u64 base, u64 size, u32 flags) {
  // This is the model's only turn between ROCr's finding the GPU and binding the handler.
  if (gets_trap_handler && changed_major == nullptr) {
    HIPSIM_ROCR(hsa_iterate_agents)(avoid_trap_handler, nullptr);
  }
  with_gpu([&](Gpu& gpu) {
    const Region region{.origin = Origin::rocm,
                        .device = (flags & in_vram) != 0 ? 0 : host_device,
                        .fine_grained = (flags & fine_grained) != 0,
                        .writable = (flags & writable) != 0,
                        .base = base,
                        .size = size,
                        .bytes = aperture + base};
    if (gpu.machine.hardware.memory.adopt(region) == nullptr) {
      give_up("ROCr's allocation at ", hex(base), " overlaps another");
    }
  });
}

void remove_memory(void* /*model*/, u64 base, u64 /*size*/) {
  with_gpu([&](Gpu& gpu) {
    Memory& memory = gpu.machine.hardware.memory;
    memory.release(*memory.find(base));
  });
}

PacketQueue* add_queue(void* /*model*/, const QueueInfo* info) {
  return with_gpu([&](Gpu& gpu) {
    if (info->type != aql_queue_type)
      give_up("there is no copy engine; leave HSA_ENABLE_SDMA at 0");
    return &gpu.queues.emplace_back(gpu.machine, info->ring, info->ring_bytes, info->read_index);
  });
}

void remove_queue(void* /*model*/, PacketQueue* queue) {
  with_gpu([&](Gpu& gpu) {
    queue->finish_kernel();
    gpu.queues.remove_if([&](const PacketQueue& other) { return &other == queue; });
  });
}

void set_wake(void* /*model*/, void (*wake)(void*, unsigned), void* context) {
  with_gpu([&](Gpu& gpu) { gpu.machine.wake = [=](u32 event) { wake(context, event); }; });
}

std::filesystem::path library_of(const void* address) {
  Dl_info found{};
  dladdr(address, &found);
  return found.dli_fname;
}

const struct {
  u32 major = 0;
  u32 minor = 4;
  decltype(&create) create_model = create;
  void (*destroy_model)(void*) = [](void*) {};
  void (*set_aperture)(void*, std::byte*, u64) = [](void*, std::byte* at, u64) { aperture = at; };
  decltype(&add_memory) allocated = add_memory;
  decltype(&remove_memory) freed = remove_memory;
  std::array<void*, 2> never_called{};
  decltype(&add_queue) register_queue = add_queue;
  decltype(&set_wake) set_set_event = set_wake;
  decltype(&remove_queue) destroy_queue = remove_queue;
} functions;

}  // namespace

hsa_status_t start_rocr(decltype(&hsa_init) init, const std::filesystem::path& topology) {
  const std::filesystem::path rocr = canonical(library_of(reinterpret_cast<void*>(init)));
  // An older one would ignore the variables, and open a real GPU.
  if (!rocr.filename().string().starts_with(known_rocr)) {
    give_up("--runtime rocm has version ", functions.major, '.', functions.minor,
            " of ROCr's model interface, as ROCr 1.18 in ROCm 7.2 does; this program uses ",
            rocr.string());
  }
  setenv("HSA_MODEL_LIB", library_of(&functions).c_str(), 1);
  setenv("HSA_MODEL_TOPOLOGY", topology.c_str(), 1);
  // The machine has neither copy engines nor images.
  setenv("HSA_ENABLE_SDMA", "0", 1);
  setenv("HSA_DISABLE_IMAGE", "1", 1);
  offered = true;
  const Architecture architecture = import_settings().target.architecture();
  gets_trap_handler = architecture.name == "gfx90a" || architecture.major == 10;
  hsa_status_t status{};
  call_on_low_stack([&] { status = init(); });
  if (changed_major != nullptr) *changed_major = architecture.major;
  return status;
}

extern "C" [[gnu::visibility("default")]] const void* get_hsakmt_model_functions() {
  if (!offered) stop(Limit("this library works only through hipsim --runtime rocm"));
  return &functions;
}

}  // namespace hipsim::rocm
