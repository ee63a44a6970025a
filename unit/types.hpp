// From a template test case's type to its row in the catalog.
#pragma once

#include "cts/catalog/types.hpp"

namespace cts {

// The host never computes with these, so their names are all that it needs.
struct half {};
struct half2 {};
struct bfloat16 {};
struct bfloat162 {};

// A type without a line below does not compile.
template <class T>
constexpr Type type_of() = delete;

// clang-format off
template <> constexpr Type type_of<signed char>() { return Type::i8; }
template <> constexpr Type type_of<unsigned char>() { return Type::u8; }
template <> constexpr Type type_of<short>() { return Type::i16; }
template <> constexpr Type type_of<unsigned short>() { return Type::u16; }
template <> constexpr Type type_of<int>() { return Type::i32; }
template <> constexpr Type type_of<unsigned int>() { return Type::u32; }
template <> constexpr Type type_of<unsigned long>() { return Type::ulong; }
template <> constexpr Type type_of<long long>() { return Type::i64; }
template <> constexpr Type type_of<unsigned long long>() { return Type::u64; }
template <> constexpr Type type_of<float>() { return Type::f32; }
template <> constexpr Type type_of<double>() { return Type::f64; }
template <> constexpr Type type_of<half>() { return Type::f16; }
template <> constexpr Type type_of<half2>() { return Type::f16x2; }
template <> constexpr Type type_of<bfloat16>() { return Type::bf16; }
template <> constexpr Type type_of<bfloat162>() { return Type::bf16x2; }
// clang-format on

}  // namespace cts
