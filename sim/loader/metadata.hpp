// What a code object's MessagePack note says about its kernels.
#pragma once

#include <unordered_map>
#include <vector>

#include "loader/bytes.hpp"

namespace hipsim {

constexpr std::string_view hidden_prefix = "hidden_";

struct Argument {
  std::string_view kind;
  u64 offset = 0;
  u64 size = 0;

  // The runtime fills it in.
  bool is_hidden() const { return kind.starts_with(hidden_prefix); }
};

struct KernelMetadata {
  std::vector<Argument> arguments;
  u64 argument_bytes = 0;
  u64 max_block_size = 0;
};

// A note can describe thousands of kernels, of which a process launches a few. So it is skimmed
// once, no further than needed, and only the entries that are asked for are parsed.
class Metadata {
 public:
  explicit Metadata(Bytes note);

  KernelMetadata find(std::string_view kernel);
  // Such as "gfx90a:xnack+".
  std::string_view target() const;

 private:
  Bytes note_;
  Bytes unread_;
  u64 unread_kernels_ = 0;
  std::unordered_map<std::string_view, Bytes> entries_;
};

}  // namespace hipsim
