#include "loader/metadata.hpp"

#include <algorithm>

namespace hipsim {
namespace {

// The start of a MessagePack value. The items of an array or a map follow it.
struct Token {
  u64 number = 0;
  Bytes text{};
  // A map's keys count too.
  u64 items = 0;
};

Bytes take(Bytes& input, u64 size) {
  const Bytes taken = slice(input, 0, size);
  input.remove_prefix(size);
  return taken;
}

u64 take_big_endian(Bytes& input, unsigned size) {
  u64 value = 0;
  for (const char byte : take(input, size)) value = value << 8 | static_cast<u8>(byte);
  return value;
}

Token take_token(Bytes& input) {
  const u64 tag = static_cast<u8>(take(input, 1)[0]);
  if (tag >= 0xa0 && tag <= 0xbf) return {.text = take(input, tag - 0xa0)};
  if (tag <= 0x7f) return {.number = tag};
  if (tag <= 0x8f) return {.items = 2 * (tag - 0x80)};
  if (tag <= 0x9f) return {.items = tag - 0x90};
  if (tag == 0xc2 || tag == 0xc3) return {.number = tag - 0xc2};
  if (tag >= 0xcc && tag <= 0xd3) return {.number = take_big_endian(input, 1U << tag % 4)};
  if (tag >= 0xd9 && tag <= 0xdb) {
    return {.text = take(input, take_big_endian(input, 1U << (tag - 0xd9)))};
  }
  if (tag >= 0xdc && tag <= 0xdf) {
    return {.items = take_big_endian(input, 2U << tag % 2) * (tag >= 0xde ? 2 : 1)};
  }
  give_up("unknown tag ", hex(tag), " in the code object's metadata");
}

// Takes a whole value, with everything inside it.
Bytes take_value(Bytes& input) {
  const Bytes start = input;
  for (u64 left = 1; left != 0; --left) left += take_token(input).items;
  return start.substr(0, start.size() - input.size());
}

// Returns the input from the value on, or nothing if the map lacks the key.
Bytes find_key(Bytes map, std::string_view key) {
  for (u64 left = take_token(map).items / 2; left != 0; --left) {
    if (take_token(map).text == key) return map;
    take_value(map);
  }
  return {};
}

Token value_of(Bytes map, std::string_view key) {
  Bytes value = find_key(map, key);
  if (value.empty()) refuse("the code object's metadata lacks ", key);
  return take_token(value);
}

}  // namespace

Metadata::Metadata(Bytes note)
    : note_(note), unread_(note.empty() ? note : find_key(note, "amdhsa.kernels")) {
  if (!unread_.empty()) unread_kernels_ = take_token(unread_).items;
}

std::string_view Metadata::target() const {
  const std::string_view triple_and_id = value_of(note_, "amdhsa.target").text;
  return triple_and_id.substr(std::min(triple_and_id.find("gfx"), triple_and_id.size()));
}

KernelMetadata Metadata::find(std::string_view kernel) {
  for (bool found = entries_.contains(kernel); !found; --unread_kernels_) {
    if (unread_kernels_ == 0) refuse("the code object has no metadata for ", kernel);
    const Bytes entry = unread_;
    for (u64 left = take_token(unread_).items / 2; left != 0; --left) {
      const Bytes key = take_token(unread_).text;
      Bytes value = take_value(unread_);
      if (key != ".name") continue;
      const Bytes name = take_token(value).text;
      entries_.emplace(name, entry);
      found = name == kernel;
    }
  }
  const Bytes entry = entries_.at(kernel);
  KernelMetadata metadata{{},
                          value_of(entry, ".kernarg_segment_size").number,
                          value_of(entry, ".max_flat_workgroup_size").number};
  Bytes list = find_key(entry, ".args");
  for (u64 left = list.empty() ? 0 : take_token(list).items; left != 0; --left) {
    const Bytes argument = take_value(list);
    metadata.arguments.push_back({value_of(argument, ".value_kind").text,
                                  value_of(argument, ".offset").number,
                                  value_of(argument, ".size").number});
  }
  return metadata;
}

}  // namespace hipsim
