// What the files of this directory register their tests with.
#pragma once

#include <catch2/catch_template_test_macros.hpp>

#include "cts/run_case.hpp"
#include "cts/run_cases.hpp"

namespace cts {

// The host never computes with these, so their names are all that it needs.
struct half {};
struct half2 {};
struct bfloat16 {};
struct bfloat162 {};

template <class T>
constexpr Type type_of = Type::i8;
// clang-format off
template <> inline constexpr Type type_of<unsigned char> = Type::u8;
template <> inline constexpr Type type_of<short> = Type::i16;
template <> inline constexpr Type type_of<unsigned short> = Type::u16;
template <> inline constexpr Type type_of<int> = Type::i32;
template <> inline constexpr Type type_of<unsigned int> = Type::u32;
template <> inline constexpr Type type_of<unsigned long> = Type::ulong;
template <> inline constexpr Type type_of<long long> = Type::i64;
template <> inline constexpr Type type_of<unsigned long long> = Type::u64;
template <> inline constexpr Type type_of<float> = Type::f32;
template <> inline constexpr Type type_of<double> = Type::f64;
template <> inline constexpr Type type_of<half> = Type::f16;
template <> inline constexpr Type type_of<half2> = Type::f16x2;
template <> inline constexpr Type type_of<bfloat16> = Type::bf16;
template <> inline constexpr Type type_of<bfloat162> = Type::bf16x2;
// clang-format on

using Topic = Cases (*)(const Subject&);

inline void run_test(Api api, Type type, Topic topic) {
  run_cases(topic({api, type, options().level}));
  finish_test();
}

// These fix a topic's open axes.
template <auto... values>
Cases at_scope(const Subject& subject) {
  return topics::scope(subject, values...);
}

template <auto... values>
Cases among(const Subject& subject) {
  return topics::parties(subject, values...);
}

}  // namespace cts

// The type sets of value_type.hpp, as Catch2 needs them. A self-test keeps the two in step.
#define CTS_FLOATS float, double
#define CTS_HALVES half, half2, bfloat16, bfloat162
#define CTS_SUBWORDS signed char, unsigned char, short, unsigned short
#define CTS_INTEGERS int, unsigned int, unsigned long, long long, unsigned long long
#define CTS_NUMBERS CTS_INTEGERS, CTS_FLOATS
#define CTS_WRAPPED_NUMBERS int, unsigned int, unsigned long, unsigned long long, CTS_FLOATS

// Registers Unit_<prefix><name>_Positive_<suffix> for the types that follow. A builtin's leading
// underscores are its prefix, because Catch2 refuses them in a tag; main() puts them back there.
#define CTS_TEST(prefix, name, suffix, tags, topic, ...)                                      \
  TEMPLATE_TEST_CASE("Unit_" #prefix #name "_Positive_" #suffix, "[atomics][" #name "]" tags, \
                     __VA_ARGS__) {                                                           \
    run_test(Api::api_##prefix##name, type_of<TestType>, topic);                              \
  }

// The tests that every function has.
#define CTS_COMMON_TESTS(prefix, name, tags, ...)                                         \
  CTS_TEST(prefix, name, Lanes, tags "[lanes]", topics::lanes, __VA_ARGS__)               \
  CTS_TEST(prefix, name, Edge_Values, tags "[edge]", topics::edge_values, __VA_ARGS__)    \
  CTS_TEST(prefix, name, Memory_Kinds, tags "[rmw][memory]", topics::memory, __VA_ARGS__) \
  CTS_TEST(prefix, name, Managed_Memory, tags "[rmw][managed]", topics::managed_memory, __VA_ARGS__)

// One test for each address pattern. `lead` starts the suffix, and `axis` is the topic's first.
#define CTS_PATTERN_TESTS(prefix, name, lead, first, tags, topic, axis, ...)                 \
  CTS_TEST(prefix, name, lead##first, tags, (topic<axis, Pattern::same>), __VA_ARGS__)       \
  CTS_TEST(prefix, name, lead##Adjacent_Addresses, tags, (topic<axis, Pattern::adjacent>),   \
           __VA_ARGS__)                                                                      \
  CTS_TEST(prefix, name, lead##Scattered_Addresses, tags, (topic<axis, Pattern::scattered>), \
           __VA_ARGS__)

// The tests of a function that has system scope, with the host and with a second GPU.
#define CTS_HOST_TESTS(prefix, name, tags, ...)                                          \
  CTS_TEST(prefix, name, Host_And_GPU, tags "[rmw][host]", among<Parties::host_and_gpu>, \
           __VA_ARGS__)                                                                  \
  CTS_TEST(prefix, name, Host_And_Peer_GPUs, tags "[rmw][host][multigpu]",               \
           among<Parties::host_and_peers>, __VA_ARGS__)

// The tests of a function that takes a memory order and a scope.
#define CTS_ORDER_AND_PARTY_TESTS(name, family, ...)                                     \
  CTS_TEST(__, name, Orders, family "[rmw]" CTS_ALL_SCOPES, topics::orders, int,         \
           unsigned long long)                                                           \
  CTS_TEST(__, name, Multi_Kernel, family "[rmw][agent]", among<Parties::two_streams>,   \
           __VA_ARGS__)                                                                  \
  CTS_TEST(__, name, Peer_GPUs, family "[rmw][system][multigpu]", among<Parties::peers>, \
           __VA_ARGS__)                                                                  \
  CTS_HOST_TESTS(__, name, family "[system]", __VA_ARGS__)

#define CTS_ALL_SCOPES "[singlethread][wavefront][workgroup][cluster][agent][system]"
