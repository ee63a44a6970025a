// The types that atomics operate on. Host code handles every one as bits and a format.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace cts {

// A value's bit pattern, zero-extended.
using Bits = std::uint64_t;

struct Format {
  enum class Kind { signed_integer, unsigned_integer, floating };

  Kind kind;
  unsigned width;
  unsigned fraction_width = 0;

  constexpr bool is_float() const { return kind == Kind::floating; }
  constexpr Bits mask() const { return ~Bits{0} >> (64 - width); }
  constexpr Bits top_bit() const { return Bits{1} << (width - 1); }
  constexpr Bits smallest_normal() const { return Bits{1} << fraction_width; }
  constexpr Bits infinity() const { return top_bit() - smallest_normal(); }
};

enum class Type : std::uint8_t {
  i8,
  u8,
  i16,
  u16,
  i32,
  u32,
  ulong,
  i64,
  u64,
  f32,
  f64,
  f16,
  f16x2,
  bf16,
  bf16x2
};

struct TypeInfo {
  std::string_view name;
  Format format;
  unsigned elements = 1;  // a packed pair is atomic in each element, not as a whole

  constexpr unsigned bytes() const { return format.width * elements / 8; }
};

// In the order of Type.
inline constexpr auto type_table = std::to_array<TypeInfo>({
    {"signed char", {Format::Kind::signed_integer, 8}},
    {"unsigned char", {Format::Kind::unsigned_integer, 8}},
    {"short", {Format::Kind::signed_integer, 16}},
    {"unsigned short", {Format::Kind::unsigned_integer, 16}},
    {"int", {Format::Kind::signed_integer, 32}},
    {"unsigned int", {Format::Kind::unsigned_integer, 32}},
    {"unsigned long", {Format::Kind::unsigned_integer, 64}},
    {"long long", {Format::Kind::signed_integer, 64}},
    {"unsigned long long", {Format::Kind::unsigned_integer, 64}},
    {"float", {Format::Kind::floating, 32, 23}},
    {"double", {Format::Kind::floating, 64, 52}},
    {"half", {Format::Kind::floating, 16, 10}},
    {"half2", {Format::Kind::floating, 16, 10}, 2},
    {"bfloat16", {Format::Kind::floating, 16, 7}},
    {"bfloat162", {Format::Kind::floating, 16, 7}, 2},
});

constexpr const TypeInfo& info(Type type) { return type_table[static_cast<std::size_t>(type)]; }

class TypeSet {
  static_assert(type_table.size() <= 32, "a type is a bit of members_");

 public:
  constexpr TypeSet(std::initializer_list<Type> types) {
    for (const Type type : types) members_ |= 1U << static_cast<unsigned>(type);
  }

  constexpr bool contains(Type type) const { return members_ >> static_cast<unsigned>(type) & 1U; }

  friend constexpr bool operator==(TypeSet, TypeSet) = default;
  friend constexpr TypeSet operator|(TypeSet left, TypeSet right) {
    left.members_ |= right.members_;
    return left;
  }

 private:
  unsigned members_ = 0;
};

namespace types {

inline constexpr TypeSet subwords{Type::i8, Type::u8, Type::i16, Type::u16};
inline constexpr TypeSet halves{Type::f16, Type::f16x2, Type::bf16, Type::bf16x2};
inline constexpr TypeSet narrow = subwords | halves;
inline constexpr TypeSet floats{Type::f32, Type::f64};
inline constexpr TypeSet unsigned_words{Type::u32, Type::ulong, Type::u64};
inline constexpr TypeSet integers = unsigned_words | TypeSet{Type::i32, Type::i64};
inline constexpr TypeSet numbers = integers | floats;
// The arithmetic and exchange wrappers have no overload for long long.
inline constexpr TypeSet wrapped_numbers = unsigned_words | floats | TypeSet{Type::i32};

}  // namespace types

}  // namespace cts
