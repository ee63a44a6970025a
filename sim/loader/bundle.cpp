#include "loader/bundle.hpp"

#include <algorithm>

#include "loader/code_object.hpp"
#include "loader/library.hpp"

namespace hipsim {
namespace {

constexpr std::string_view plain_magic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr std::string_view compressed_magic = "CCOB";

// An image's size is known only once its header has been read.
constexpr std::size_t unknown_size = std::size_t{1} << 40;

// Version 3 widened the two sizes, of the compressed bundle and of the plain one.
u64 read_size(Bytes bundle, u64 index) {
  const auto version = read_at<u16>(bundle, 4);
  if (version != 2 && version != 3) give_up("unknown version ", version, " of compressed bundles");
  return version == 2 ? read_at<u32>(bundle, 8 + 4 * index) : read_at<u64>(bundle, 8 + 8 * index);
}

std::string decompress(Bytes bundle) {
  enum Method : u16 { zlib, zstd };
  const auto method = read_at<u16>(bundle, 6);
  const u64 size = read_size(bundle, 1);
  // A hash follows the sizes.
  const u64 header = read_at<u16>(bundle, 4) == 2 ? 24 : 32;
  const Bytes packed = slice(bundle, header, read_size(bundle, 0) - header);

  std::string plain(size, '\0');
  u64 written = size;
  if (method == zstd) {
    using Decompress = std::size_t(void*, std::size_t, const void*, std::size_t);
    written = load_function<Decompress>("libzstd.so.1", "ZSTD_decompress")(
        plain.data(), size, packed.data(), packed.size());
  } else if (method == zlib) {
    using Uncompress = int(void*, u64*, const void*, u64);
    const int error = load_function<Uncompress>("libz.so.1", "uncompress")(
        plain.data(), &written, packed.data(), packed.size());
    if (error != 0) written = 0;
  } else {
    give_up("unknown compression method ", method);
  }
  if (written != size) refuse("the compressed bundle is damaged");
  return plain;
}

[[noreturn]] void refuse_target(const Target& target, std::string_view others) {
  throw OtherTarget(
      join("the program has no code for ", target.id(), " (see --arch); it was built for", others));
}

struct Entry {
  // Such as "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+".
  Bytes id;
  u64 offset;
  u64 size;
};

std::vector<Entry> entries_of(Bytes bundle) {
  if (!bundle.starts_with(plain_magic)) give_up("unknown kind of fat binary");
  std::vector<Entry> entries;
  u64 next = plain_magic.size() + 8;
  for (auto left = read_at<u64>(bundle, plain_magic.size()); left != 0; --left) {
    const Bytes id = slice(bundle, next + 24, read_at<u64>(bundle, next + 16));
    entries.push_back({id, read_at<u64>(bundle, next), read_at<u64>(bundle, next + 8)});
    next += 24 + id.size();
  }
  return entries;
}

u64 size_of(Bytes bundle) {
  if (bundle.starts_with(compressed_magic)) return read_size(bundle, 0);
  u64 size = plain_magic.size();
  for (const Entry& entry : entries_of(bundle)) size = std::max(size, entry.offset + entry.size);
  return size;
}

void expect_image(Bytes bytes) {
  for (const Bytes magic : {Bytes(ELFMAG), compressed_magic, plain_magic.substr(0, 4)}) {
    if (bytes.starts_with(magic)) return;
  }
  refuse("it is neither a code object nor an offload bundle");
}

}  // namespace

Bytes find_code_object(const char* image, const Target& target, std::string& storage) {
  return find_code_object(Bytes(image, unknown_size), target, storage);
}

Bytes find_code_object(Bytes image, const Target& target, std::string& storage) {
  if (image.starts_with(ELFMAG)) {
    const CodeObject object(image);
    if (!target.runs(object.target())) refuse_target(target, join(' ', object.target()));
    return image;
  }
  if (image.starts_with(compressed_magic)) image = storage = decompress(image);
  std::string others;
  Bytes generic;
  for (const auto& [id, offset, size] : entries_of(image)) {
    const std::size_t start = id.find("gfx");
    if (start == Bytes::npos) continue;
    if (target.runs(id.substr(start))) {
      if (id.find("-generic") == Bytes::npos) return slice(image, offset, size);
      generic = slice(image, offset, size);
    }
    others += join(' ', id.substr(start));
  }
  // As in ROCm, only where there is no code for the architecture itself.
  if (!generic.empty()) return generic;
  refuse_target(target, others);
}

std::vector<Bytes> images_in(Bytes file) {
  expect_image(file);
  if (!file.starts_with(ELFMAG) || is_code_object(file)) return {file};
  std::vector<Bytes> bundles;
  // One for each source file, with zeros between them.
  const Bytes all = named_section(file, ".hip_fatbin");
  for (u64 next = 0; next < all.size(); next = all.find_first_not_of('\0', next)) {
    next += bundles.emplace_back(slice(all, next, size_of(all.substr(next)))).size();
  }
  return bundles;
}

std::string copy_code_object(const char* image, const Target& target) {
  expect_image({image, unknown_size});
  std::string storage;
  const Bytes bytes = find_code_object(image, target, storage);
  return std::string(slice(bytes, 0, CodeObject(bytes).file_size()));
}

}  // namespace hipsim
