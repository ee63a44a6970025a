// Checked reads from the binary formats that the loader takes apart.
#pragma once

#include <cstring>
#include <string_view>

#include "basics.hpp"

namespace hipsim {

using Bytes = std::string_view;

inline Bytes slice(Bytes bytes, u64 offset, u64 size) {
  if (offset > bytes.size() || size > bytes.size() - offset) refuse("the code object is cut short");
  return bytes.substr(offset, size);
}

template <class T>
T read_at(Bytes bytes, u64 offset) {
  T value;
  slice(bytes, offset, sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

}  // namespace hipsim
