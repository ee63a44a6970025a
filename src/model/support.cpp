#include "cts/support.hpp"

#include <algorithm>

#include "cts/text.hpp"

namespace cts {
namespace {

enum Behaviour { works, loses_system_scope, does_nothing };

// What a GPU does with the instructions that PCIe lacks. Integer add, swap and compare-and-swap
// work on every link that carries atomics, and everything works on coarse-grained memory.
struct Gpu {
  std::string_view architecture;  // a prefix; the first row that matches counts
  bool integrated_only;
  Behaviour float_on_device;  // fine-grained memory of its own, or of a peer on its fabric
  Behaviour float_over_pcie;
  Behaviour integer_over_pcie;
};

// From AMD's "Hardware atomics operation support" and, for generations that it leaves out, the
// target features in LLVM's AMDGPUUsage.rst. NVIDIA's link either has every atomic or has none.
// clang-format off
constexpr Gpu gpus[] = {
    {"sm_",   false, works,        works,              works},
    {"gfx94", true,  works,        works,              works},               // MI300A
    {"gfx94", false, works,        loses_system_scope, loses_system_scope},  // MI300X
    {"gfx95", false, works,        loses_system_scope, loses_system_scope},  // MI350
    {"gfx9",  false, does_nothing, does_nothing,       does_nothing},        // MI100, MI200
    {"gfx10", false, does_nothing, does_nothing,       does_nothing},        // RDNA 1 and 2
    {"gfx11", false, does_nothing, does_nothing,       does_nothing},        // RDNA 3
    {"",      false, works,        loses_system_scope, loses_system_scope},  // RDNA 4, and newer
};
// clang-format on

const Gpu& gpu_of(const Device& device) {
  return *std::ranges::find_if(gpus, [&](const Gpu& gpu) {
    return device.architecture.starts_with(gpu.architecture) &&
           (device.integrated || !gpu.integrated_only);
  });
}

// With the -fatomic-* flags, these releases replace an instruction that would not work by a
// compare-and-swap loop, as their output for each architecture shows.
constexpr ReleaseNumber loops_for_floats{21, 1};
constexpr ReleaseNumber loops_for_system_min_max{21, 1};
constexpr ReleaseNumber loops_for_integers{22, 1};

bool may_use_float_instruction(const KernelSpec& kernel, const Gpu& gpu, const Release& release) {
  if (info(kernel.api).family == Family::unsafe_wrapper || release.unsafe_float_atomics)
    return true;
  return release.clang < loops_for_floats && gpu.float_on_device == works;
}

bool uses_instruction_that_pcie_lacks(const KernelSpec& kernel, const Release& release) {
  const ApiInfo& api = info(kernel.api);
  // A narrow and, or or xor is widened to a word. Other narrow operations are loops.
  const bool narrow = types::subwords.contains(kernel.type);
  const bool looped = release.clang >= loops_for_integers;
  switch (api.operation) {
    case Operation::bit_and:
    case Operation::bit_or:
    case Operation::bit_xor: return !looped;
    case Operation::sub:  // the wrappers add the negated operand
      return !looped && !narrow && api.takes_order_and_scope();
    case Operation::min:
    case Operation::max:
      return !looped && !narrow &&
             (kernel.scope != Scope::system || release.clang < loops_for_system_min_max);
    case Operation::inc:
    case Operation::dec:  // the wrappers call a builtin that the flags do not govern
      return !looped || !api.takes_order_and_scope();
    default: return false;
  }
}

bool is_coarse_grained(Memory memory) {
  return memory == Memory::device || memory == Memory::device_variable ||
         memory == Memory::host_noncoherent;
}

bool spans_agents(const Case& test_case) {
  return has_host(test_case.parties) || has_peer(test_case.parties);
}

// Managed memory counts as the host's: it stays there without XNACK, and can move back with it.
bool crosses_pcie(const Case& test_case, const Device& device) {
  if (test_case.memory != Memory::fine_grained) return true;
  return has_peer(test_case.parties) && device.peer && !device.peer->shares_fabric;
}

const char* missing_capability(const Case& test_case, const Device& device) {
  if (test_case.kernel.scope == Scope::cluster && device.cluster_size == 0) {
    return "the device has no clusters";
  }
  if (has_peer(test_case.parties) && !device.peer) {
    return "there is no second GPU of this kind with peer access";
  }
  if (!is_managed(test_case.memory)) return nullptr;
  if (!device.managed_memory) return "the device has no managed memory";
  const bool migrates = test_case.memory == Memory::managed_prefetched || spans_agents(test_case);
  return migrates && !device.concurrent_managed_access
             ? "the device has no concurrent access to managed memory"
             : nullptr;
}

const char* missing_link_atomics(const Case& test_case, const Device& device, bool cuda) {
  // An NVIDIA GPU keeps its own threads' operations atomic on any memory, and moves a managed page
  // to whoever touches it.
  if (cuda && (!spans_agents(test_case) || is_managed(test_case.memory))) return nullptr;
  const Peer* const peer = has_peer(test_case.parties) && device.peer ? &*device.peer : nullptr;
  if (test_case.memory == Memory::fine_grained) {
    return peer == nullptr || peer->native_atomics ? nullptr
                                                   : "the runtime reports no atomics between peers";
  }
  return device.host_atomics && (peer == nullptr || peer->host_atomics)
             ? nullptr
             : "the runtime reports no atomics on the link to the host";
}

}  // namespace

Support support_for(const Case& test_case, const Device& device, const Release& release) {
  using Kind = Support::Kind;
  const KernelSpec& kernel = test_case.kernel;
  const ApiInfo& api = info(kernel.api);
  if (const char* reason = missing_capability(test_case, device)) return {Kind::skip, reason};
  if (is_coarse_grained(test_case.memory) || api.is_load_or_store()) return {};
  if (const char* reason = missing_link_atomics(test_case, device, release.cuda)) {
    return {Kind::skip, reason};
  }

  const Gpu& gpu = gpu_of(device);
  const bool pcie = crosses_pcie(test_case, device);
  const bool floats = info(kernel.type).format.is_float() && api.operation >= Operation::add;
  Behaviour behaviour = works;
  if (floats && may_use_float_instruction(kernel, gpu, release)) {
    behaviour = pcie ? gpu.float_over_pcie : gpu.float_on_device;
  } else if (!floats && pcie && uses_instruction_that_pcie_lacks(kernel, release)) {
    behaviour = gpu.integer_over_pcie;
  }
  if (behaviour == works || (behaviour == loses_system_scope && !spans_agents(test_case)))
    return {};

  const std::string reason = concat(
      "AMD documents that ", floats ? "float atomic instructions" : "atomics that PCIe lacks",
      behaviour == does_nothing ? " do nothing" : " lose system scope", " on fine-grained ",
      pcie ? "memory across PCIe" : "memory", " on ", device.architecture);
  // A race that may or may not show is not worth a run, unless the compiler may have avoided it.
  return {behaviour == loses_system_scope && !floats ? Kind::skip : Kind::note, reason};
}

Outcome excuse(Outcome outcome, const Support& support) {
  if (support.kind != Support::Kind::note) return outcome;
  if (outcome.status == Outcome::Status::pass) {
    return passed(outcome.operations, "not gated, and the results were right: " + support.reason);
  }
  const bool wrong_values =
      outcome.status == Outcome::Status::fail &&
      (outcome.kind == FailureKind::wrong_final || outcome.kind == FailureKind::wrong_return);
  if (!wrong_values) return outcome;
  return passed(0, "not gated, and the results were wrong: " + support.reason);
}

bool may_flush_denormals(const KernelSpec& kernel, const Device& device, const Release& release,
                         std::string_view compiler_flags) {
  const ApiInfo& api = info(kernel.api);
  if (api.operation == Operation::min || api.operation == Operation::max) return true;
  if (compiler_flags.find("-ffast-math") != std::string_view::npos) return true;
  // Safe and unsafe additions of doubles are one instruction, which keeps denormals.
  if (kernel.type == Type::f64) return false;
  if (api.family == Family::unsafe_wrapper || release.unsafe_float_atomics) return true;
  for (const std::string_view flag :
       {"-fatomic-ignore-denormal-mode", "-fgpu-flush-denormals-to-zero"}) {
    if (compiler_flags.find(flag) != std::string_view::npos) return true;
  }
  // PTX says that this one flushes. So do AMD's ISA guides, for these GPUs where LLVM takes it not
  // to.
  const std::string& gpu = device.architecture;
  const bool flushes_in_global_memory = release.cuda || gpu.starts_with("gfx94") ||
                                        gpu.starts_with("gfx95") || gpu.starts_with("gfx11");
  return flushes_in_global_memory && kernel.type == Type::f32 && kernel.space != Space::shared;
}

}  // namespace cts
