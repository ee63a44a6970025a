#include "loader/bundle.hpp"

#include "loader/code_object.hpp"
#include "loader/library.hpp"

namespace hipsim {
namespace {

constexpr std::string_view plain_magic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr std::string_view compressed_magic = "CCOB";

// An image's size is known only once its header has been read.
constexpr std::size_t unknown_size = std::size_t{1} << 40;

std::string decompress(Bytes bundle) {
  enum Method : u16 { zlib, zstd };
  const auto version = read_at<u16>(bundle, 4);
  const auto method = read_at<u16>(bundle, 6);
  if (version != 2 && version != 3) give_up("unknown version ", version, " of compressed bundles");
  // Version 3 widened the two sizes. A hash follows them.
  const u64 total = version == 2 ? read_at<u32>(bundle, 8) : read_at<u64>(bundle, 8);
  const u64 size = version == 2 ? read_at<u32>(bundle, 12) : read_at<u64>(bundle, 16);
  const u64 header = version == 2 ? 24 : 32;
  const Bytes packed = slice(bundle, header, total - header);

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

}  // namespace

Bytes find_code_object(const char* bundle, const Target& target, std::string& storage) {
  Bytes bytes(bundle, unknown_size);
  if (bytes.starts_with(compressed_magic)) bytes = storage = decompress(bytes);
  if (!bytes.starts_with(plain_magic)) give_up("unknown kind of fat binary");

  std::string others;
  Bytes generic;
  u64 entry = plain_magic.size() + 8;
  for (auto left = read_at<u64>(bytes, plain_magic.size()); left != 0; --left) {
    // Such as "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+".
    const Bytes id = slice(bytes, entry + 24, read_at<u64>(bytes, entry + 16));
    if (const std::size_t start = id.find("gfx"); start != Bytes::npos) {
      if (target.runs(id.substr(start))) {
        const Bytes code = slice(bytes, read_at<u64>(bytes, entry), read_at<u64>(bytes, entry + 8));
        if (id.find("-generic") == Bytes::npos) return code;
        generic = code;
      }
      others += join(' ', id.substr(start));
    }
    entry += 24 + id.size();
  }
  // As in ROCm, only where there is no code for the architecture itself.
  if (!generic.empty()) return generic;
  refuse_target(target, others);
}

std::string copy_code_object(const char* image, const Target& target) {
  Bytes bytes(image, unknown_size);
  std::string storage;
  if (bytes.starts_with(compressed_magic) || bytes.starts_with(plain_magic.substr(0, 4))) {
    bytes = find_code_object(image, target, storage);
  } else if (!bytes.starts_with(ELFMAG)) {
    refuse("it is neither a code object nor an offload bundle");
  }
  const CodeObject object(bytes);
  if (!target.runs(object.target())) refuse_target(target, join(' ', object.target()));
  return std::string(slice(bytes, 0, object.file_size()));
}

}  // namespace hipsim
