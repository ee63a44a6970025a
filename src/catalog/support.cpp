#include "cts/catalog/support.hpp"

#include "cts/catalog/memory_kinds.hpp"
#include "cts/catalog/targets.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

using enum Behaviour;
using Kind = Support::Kind;

FineGrainedAtomics atomics_of(const Device& device, Memory memory) {
  const Target& target = target_for(device.architecture);
  if (device.integrated && target.apu_has_all) return {works, works, works};
  FineGrainedAtomics atomics = target.atomics;
  // No PCIe lies between an APU, or a GPU on its processor's fabric, and the host's memory.
  if (memory != Memory::fine_grained && (device.integrated || device.on_host_fabric)) {
    atomics.integer_over_pcie = works;
  }
  return atomics;
}

// With the -fatomic-* flags, these releases replace an instruction that would not work by a
// compare-and-swap loop, as their output for each architecture shows.
constexpr ReleaseNumber loops_for_floats{20, 0};
constexpr ReleaseNumber loops_for_system_min_max{20, 0};
constexpr ReleaseNumber loops_for_integers{22, 1};

bool may_use_float_instruction(const KernelSpec& kernel, const FineGrainedAtomics& gpu,
                               const Release& release) {
  if (info(kernel.api).family == Family::unsafe_wrapper || release.unsafe_float_atomics)
    return true;
  return release.clang < loops_for_floats && gpu.float_on_device == works;
}

bool uses_instruction_that_pcie_lacks(const KernelSpec& kernel, const Release& release) {
  const ApiInfo& api = info(kernel.api);
  // A narrow and, or or xor is widened to a word. Other narrow operations are loops.
  const bool narrow = types::subwords.contains(kernel.type);
  const bool looped = release.clang >= loops_for_integers;
  if (info(api.operation).always_a_loop) return false;
  switch (info(api.operation).kind) {
    case OperationInfo::bitwise: return !looped;
    case OperationInfo::arithmetic:  // the wrappers subtract by adding the negated operand
      return api.operation != Operation::add && !looped && !narrow && api.is_builtin();
    case OperationInfo::min_max:
      return !looped && !narrow &&
             (kernel.scope != Scope::system || release.clang < loops_for_system_min_max);
    case OperationInfo::wrapping:  // the wrappers call a builtin that the flags do not govern
      return !looped || !api.is_builtin();
    case OperationInfo::scaling:
    case OperationInfo::ieee_min_max:
    case OperationInfo::access:
    case OperationInfo::swap: break;
  }
  return false;
}

bool spans_agents(const Use& use) { return has_host(use.parties) || has_peer(use.parties); }

// Managed memory counts as the host's: it stays there without XNACK, and can move back with it.
bool crosses_pcie(const Use& use, const Device& device) {
  if (use.memory != Memory::fine_grained) return true;
  return has_peer(use.parties) && device.peer && !device.peer->shares_fabric;
}

std::optional<Support> missing_capability(const Use& use, const Device& device) {
  if (use.kernel.scope == Scope::cluster && device.cluster_size == 0) {
    return Support{Kind::skip, Reason::no_clusters,
                   "the device or its runtime cannot launch clusters"};
  }
  if (has_peer(use.parties) && !device.peer) {
    return Support{Kind::skip, Reason::no_peer,
                   "there is no second GPU of this kind with peer access"};
  }
  if (!is_managed(use.memory)) return std::nullopt;
  if (!device.managed_memory) {
    return Support{Kind::skip, Reason::no_managed_memory, "the device has no managed memory"};
  }
  const bool migrates = use.memory == Memory::managed_prefetched || spans_agents(use);
  if (!migrates || device.concurrent_managed_access) return std::nullopt;
  return Support{Kind::skip, Reason::no_managed_memory,
                 "the device has no concurrent access to managed memory"};
}

const char* missing_link_atomics(const Use& use, const Device& device, bool cuda) {
  // An NVIDIA GPU keeps its own threads' operations atomic on any memory, and moves a managed page
  // to whoever touches it.
  if (cuda && (!spans_agents(use) || is_managed(use.memory))) return nullptr;
  const Peer* const peer = has_peer(use.parties) && device.peer ? &*device.peer : nullptr;
  if (use.memory == Memory::fine_grained) {
    return peer == nullptr || peer->native_atomics ? nullptr
                                                   : "the runtime reports no atomics between peers";
  }
  return device.host_atomics && (peer == nullptr || peer->host_atomics)
             ? nullptr
             : "the runtime reports no atomics on the link to the host";
}

}  // namespace

Support support_for(const Use& use, const Device& device, const Release& release) {
  const KernelSpec& kernel = use.kernel;
  const ApiInfo& api = info(kernel.api);
  if (auto missing = missing_capability(use, device)) return *missing;
  if (is_coarse_grained(use.memory) || api.is_load_or_store()) return {};
  if (const char* reason = missing_link_atomics(use, device, release.cuda)) {
    return {Kind::skip, Reason::no_link_atomics, reason};
  }

  const FineGrainedAtomics gpu = atomics_of(device, use.memory);
  const bool pcie = crosses_pcie(use, device);
  const bool floats = info(kernel.type).format.is_float() && info(api.operation).computes();
  Behaviour behaviour = works;
  if (floats && may_use_float_instruction(kernel, gpu, release)) {
    behaviour = pcie ? gpu.float_over_pcie : gpu.float_on_device;
  } else if (!floats && pcie && uses_instruction_that_pcie_lacks(kernel, release)) {
    behaviour = gpu.integer_over_pcie;
  }
  if (behaviour == works || (behaviour == loses_system_scope && !spans_agents(use))) return {};

  const std::string reason = concat(
      "AMD documents that ", floats ? "float atomic instructions" : "atomics not supported by PCIe",
      behaviour == does_nothing ? " do nothing" : " lose system scope", " on fine-grained ",
      pcie ? "memory across PCIe" : "memory", " on ", device.architecture);
  // A race that may or may not show is not worth a run, unless the compiler may have avoided it.
  return {behaviour == loses_system_scope && !floats ? Kind::skip : Kind::note,
          Reason::not_promised, reason};
}

bool may_flush_denormals(const KernelSpec& kernel, const Device& device, const Release& release,
                         std::string_view compiler_flags) {
  const ApiInfo& api = info(kernel.api);
  if (info(api.operation).kind == OperationInfo::min_max) return true;
  if (compiler_flags.find("-ffast-math") != std::string_view::npos) return true;
  // Safe and unsafe additions of doubles are one instruction, which keeps denormals.
  if (kernel.type == Type::f64) return false;
  if (api.family == Family::unsafe_wrapper || release.unsafe_float_atomics) return true;
  for (const std::string_view flag :
       {"-fatomic-ignore-denormal-mode", "-fgpu-flush-denormals-to-zero"}) {
    if (compiler_flags.find(flag) != std::string_view::npos) return true;
  }
  return target_for(device.architecture).float_add_flushes && kernel.type == Type::f32 &&
         kernel.space != Space::shared;
}

}  // namespace cts
