// An AMDGPU code object: an ELF shared object, as LLVM's "User Guide for AMDGPU Backend" has it.
#pragma once

#include <elf.h>

#include <optional>
#include <vector>

#include "loader/metadata.hpp"

namespace hipsim {

struct KernelDescriptor {
  u32 lds_size;
  u32 scratch_size;
  u64 unused_before_entry;
  i64 entry_offset;
  u32 unused_after_entry[5];
  u32 resources3;
  u32 resources1;
  u32 resources2;
  u16 properties;
  u16 preloaded_arguments;
  u32 unused_at_end;

  unsigned wave_size() const { return bit_field(properties, 10, 1) != 0 ? 32 : 64; }
};
static_assert(sizeof(KernelDescriptor) == 64);

// Addresses here count from where the code object is loaded.
struct Kernel {
  std::string_view name;
  u64 entry;
  KernelDescriptor descriptor;
  KernelMetadata metadata;
};

bool is_code_object(Bytes file);
// Of any ELF file. Empty if there is none.
Bytes named_section(Bytes file, std::string_view name);

class CodeObject {
 public:
  explicit CodeObject(Bytes file);
  // Machine code without a file around it, and so without symbols.
  static CodeObject of_bare_code(Bytes code);

  Bytes file() const { return file_; }
  // Up to the end of the last thing that its headers name.
  u64 file_size() const;
  std::string_view target() const { return metadata_.target(); }
  std::optional<Elf64_Sym> find_symbol(std::string_view name) const;
  // Refuses a name that is missing.
  Elf64_Sym symbol(std::string_view name) const;
  Kernel kernel(std::string_view name);
  std::string_view kernel_name_at(u64 descriptor_address) const;
  // The machine code from an address to the end of its segment. Empty if it is not code.
  Bytes code_at(u64 address) const;

  u64 loaded_size() const;
  // Writes the variables and constants as they are to appear at the address `base`.
  void load_data(std::byte* image, u64 base) const;

 private:
  CodeObject(Bytes code, const Elf64_Phdr& segment)
      : file_(code), segments_{segment}, metadata_({}) {}

  Bytes section(u32 type) const;
  Bytes metadata_note() const;
  Bytes contents_at(u64 address, u32 flags) const;

  Bytes file_;
  std::vector<Elf64_Phdr> segments_;
  std::vector<Elf64_Shdr> sections_;
  Metadata metadata_;
};

}  // namespace hipsim
