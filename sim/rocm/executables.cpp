#include "rocm/executables.hpp"

namespace hipsim::rocm {

Executables::Executable& Executables::place(Bytes file, u64 base, bool bare) {
  Executable& executable = all_.emplace_back(file, base, bare);
  const u64 end = base + executable.object.loaded_size();
  std::erase_if(by_end_, [&](const auto& other) {
    return other.first > base && other.second->program.base() < end;
  });
  by_end_[end] = &executable;
  return executable;
}

void Executables::add(Bytes file, u64 base) { place(file, base, false); }

const LoadedKernel& Executables::find(u64 descriptor_address, Hardware& hardware) {
  const auto next = by_end_.upper_bound(descriptor_address);
  if (next == by_end_.end() || next->second->program.base() > descriptor_address) {
    // ROCr's own kernels have no file: each is a descriptor and its code, in a page of its own.
    const Region* const page = hardware.memory.find(descriptor_address);
    if (page == nullptr) refuse("no kernel lies at ", hex(descriptor_address));
    const Bytes code(reinterpret_cast<const char*>(page->at(descriptor_address)),
                     page->base + page->size - descriptor_address);
    Executable& bare = place(code, descriptor_address, true);
    const auto descriptor = read_at<KernelDescriptor>(code, 0);
    const Kernel kernel{"one of ROCr's", static_cast<u64>(descriptor.entry_offset), descriptor, {}};
    return bare.kernels[0] = {kernel, &bare.program, true};
  }
  Executable& executable = *next->second;
  const u64 offset = descriptor_address - executable.program.base();
  if (const auto known = executable.kernels.find(offset); known != executable.kernels.end()) {
    return known->second;
  }
  const Kernel kernel = executable.object.kernel(executable.object.kernel_name_at(offset));
  return executable.kernels[offset] = {kernel, &executable.program,
                                       kernel.name.starts_with("__amd_rocclr_")};
}

}  // namespace hipsim::rocm
