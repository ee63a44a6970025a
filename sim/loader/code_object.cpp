#include "loader/code_object.hpp"

#include <algorithm>

namespace hipsim {
namespace {

constexpr u16 amdgpu_machine = 224;
constexpr u32 metadata_note_type = 32;
constexpr u32 absolute_relocation = 3;
constexpr u32 relative_relocation = 13;

Elf64_Ehdr header_of(Bytes file) {
  const auto header = read_at<Elf64_Ehdr>(file, 0);
  if (!is_code_object(file) || header.e_type != ET_DYN) {
    refuse("it holds something other than a linked AMDGPU code object");
  }
  // The ELF header counts from version 2.
  const int version = header.e_ident[EI_ABIVERSION] + 2;
  if (version < 4 || version > 6) give_up("code object version ", version, " is not 4, 5 or 6");
  return header;
}

template <class T>
std::vector<T> read_table(Bytes file, u64 offset, u64 count) {
  std::vector<T> table(count);
  for (u64 index = 0; index < count; ++index) {
    table[index] = read_at<T>(file, offset + index * sizeof(T));
  }
  return table;
}

u32 elf_hash(std::string_view name) {
  u32 hash = 0;
  for (const char character : name) {
    hash = (hash << 4) + static_cast<u8>(character);
    hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
  }
  return hash;
}

}  // namespace

bool is_code_object(Bytes file) {
  return file.starts_with(ELFMAG) && read_at<Elf64_Ehdr>(file, 0).e_machine == amdgpu_machine;
}

Bytes named_section(Bytes file, std::string_view name) {
  const auto header = read_at<Elf64_Ehdr>(file, 0);
  const auto sections = read_table<Elf64_Shdr>(file, header.e_shoff, header.e_shnum);
  const auto contents = [&](const Elf64_Shdr& of) { return slice(file, of.sh_offset, of.sh_size); };
  for (const Elf64_Shdr& section : sections) {
    const Bytes rest = contents(sections.at(header.e_shstrndx)).substr(section.sh_name);
    if (rest.substr(0, rest.find('\0')) == name) return contents(section);
  }
  return {};
}

CodeObject::CodeObject(Bytes file)
    : file_(file),
      segments_(read_table<Elf64_Phdr>(file, header_of(file).e_phoff, header_of(file).e_phnum)),
      sections_(read_table<Elf64_Shdr>(file, header_of(file).e_shoff, header_of(file).e_shnum)),
      metadata_(metadata_note()) {
  std::erase_if(segments_, [](const Elf64_Phdr& segment) { return segment.p_type != PT_LOAD; });
}

CodeObject CodeObject::of_bare_code(Bytes code) {
  Elf64_Phdr segment{};
  segment.p_flags = PF_X;
  segment.p_filesz = segment.p_memsz = code.size();
  return {code, segment};
}

// Of the sections that are loaded, the first of a type. Empty if there is none.
Bytes CodeObject::section(u32 type) const {
  for (const Elf64_Shdr& header : sections_) {
    if (header.sh_type == type && (header.sh_flags & SHF_ALLOC) != 0) {
      return slice(file_, header.sh_offset, header.sh_size);
    }
  }
  return {};
}

Bytes CodeObject::metadata_note() const {
  const Bytes notes = section(SHT_NOTE);
  for (u64 offset = 0; offset < notes.size();) {
    const auto note = read_at<Elf64_Nhdr>(notes, offset);
    offset += sizeof note + round_up(note.n_namesz, 4);
    if (note.n_type == metadata_note_type) return slice(notes, offset, note.n_descsz);
    offset += round_up(note.n_descsz, 4);
  }
  return {};
}

u64 CodeObject::file_size() const {
  const Elf64_Ehdr header = header_of(file_);
  u64 size = std::max(header.e_phoff + header.e_phnum * sizeof(Elf64_Phdr),
                      header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr));
  for (const Elf64_Phdr& segment : segments_) {
    size = std::max(size, segment.p_offset + segment.p_filesz);
  }
  for (const Elf64_Shdr& part : sections_) {
    if (part.sh_type != SHT_NOBITS) size = std::max(size, part.sh_offset + part.sh_size);
  }
  return size;
}

std::optional<Elf64_Sym> CodeObject::find_symbol(std::string_view name) const {
  const Bytes names = section(SHT_STRTAB);
  const auto word = [table = section(SHT_HASH)](u64 index) {
    return read_at<u32>(table, 4 * index);
  };
  // The table has two counts, then the buckets, then each symbol's successor in its bucket.
  const u64 buckets = word(0);
  for (u64 index = word(2 + elf_hash(name) % buckets); index != 0;
       index = word(2 + buckets + index)) {
    const auto found = read_at<Elf64_Sym>(section(SHT_DYNSYM), index * sizeof(Elf64_Sym));
    const Bytes rest = names.substr(found.st_name);
    if (rest.substr(0, rest.find('\0')) == name) return found;
  }
  return std::nullopt;
}

Elf64_Sym CodeObject::symbol(std::string_view name) const {
  if (const std::optional<Elf64_Sym> found = find_symbol(name)) return *found;
  refuse("the code object has no symbol ", name);
}

Bytes CodeObject::contents_at(u64 address, u32 flags) const {
  for (const Elf64_Phdr& segment : segments_) {
    const u64 offset = address - segment.p_vaddr;
    if (offset < segment.p_filesz && (segment.p_flags & flags) == flags) {
      return slice(file_, segment.p_offset + offset, segment.p_filesz - offset);
    }
  }
  return {};
}

Bytes CodeObject::code_at(u64 address) const { return contents_at(address, PF_X); }

Kernel CodeObject::kernel(std::string_view name) {
  const u64 address = symbol(std::string(name) + ".kd").st_value;
  const auto descriptor = read_at<KernelDescriptor>(contents_at(address, PF_R), 0);
  return {name, address + descriptor.entry_offset, descriptor, metadata_.find(name)};
}

std::string_view CodeObject::kernel_name_at(u64 descriptor_address) const {
  const Bytes symbols = section(SHT_DYNSYM);
  for (u64 offset = 0; offset < symbols.size(); offset += sizeof(Elf64_Sym)) {
    const auto found = read_at<Elf64_Sym>(symbols, offset);
    if (found.st_value != descriptor_address) continue;
    const Bytes names = section(SHT_STRTAB);
    const Bytes name = names.substr(found.st_name, names.find('\0', found.st_name) - found.st_name);
    if (name.ends_with(".kd")) return name.substr(0, name.rfind('.'));
  }
  refuse("the code object has no kernel at ", hex(descriptor_address));
}

u64 CodeObject::loaded_size() const {
  u64 size = 0;
  for (const Elf64_Phdr& segment : segments_) {
    size = std::max(size, segment.p_vaddr + segment.p_memsz);
  }
  return size;
}

void CodeObject::load_data(std::byte* image, u64 base) const {
  const auto place = [&, size = loaded_size()](u64 address, u64 count) {
    if (address > size || count > size - address) refuse("the code object is cut short");
    return image + address;
  };
  // Code and metadata are most of the file, and no kernel reads them.
  for (const Elf64_Shdr& header : sections_) {
    if ((header.sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) != SHF_ALLOC) continue;
    std::byte* const target = place(header.sh_addr, header.sh_size);
    if (header.sh_type == SHT_NOBITS) std::memset(target, 0, header.sh_size);
    if (header.sh_type == SHT_PROGBITS) {
      std::memcpy(target, slice(file_, header.sh_offset, header.sh_size).data(), header.sh_size);
    }
  }
  const Bytes relocations = section(SHT_RELA);
  for (u64 offset = 0; offset < relocations.size(); offset += sizeof(Elf64_Rela)) {
    const auto relocation = read_at<Elf64_Rela>(relocations, offset);
    const u64 type = ELF64_R_TYPE(relocation.r_info);
    u64 value = base + relocation.r_addend;
    if (type == absolute_relocation) {
      const u64 index = ELF64_R_SYM(relocation.r_info);
      value += read_at<Elf64_Sym>(section(SHT_DYNSYM), index * sizeof(Elf64_Sym)).st_value;
    } else if (type != relative_relocation) {
      give_up("unknown relocation type ", type, " in the code object");
    }
    std::memcpy(place(relocation.r_offset, sizeof value), &value, sizeof value);
  }
}

}  // namespace hipsim
