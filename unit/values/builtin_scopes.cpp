#include "at_scope.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "A builtin is atomic among all the threads of the scope that it names. Threads share a memory "
    "location only if they are in the same wave, block or other unit of that scope. The returned "
    "and final values must be those of some serial order of the calls.",
    "https://llvm.org/docs/AMDGPUUsage.html#memory-scopes"};

#define TESTS(function, tags, ...)                                                       \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_SingleThread",                         \
                     "[atomics][fn:" #function "][singlethread]" tags, __VA_ARGS__) {    \
    list_cases(at_scope, SUBJECT(function), Scope::singlethread, std::nullopt);          \
  }                                                                                      \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Wavefront_SameAddress",                \
                     "[atomics][fn:" #function "][wavefront]" tags, __VA_ARGS__) {       \
    list_cases(at_scope, SUBJECT(function), Scope::wavefront, Pattern::same);            \
  }                                                                                      \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Wavefront_Adjacent_Addresses",         \
                     "[atomics][fn:" #function "][wavefront]" tags, __VA_ARGS__) {       \
    list_cases(at_scope, SUBJECT(function), Scope::wavefront, Pattern::adjacent);        \
  }                                                                                      \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Wavefront_Scattered_Addresses",        \
                     "[atomics][fn:" #function "][wavefront]" tags, __VA_ARGS__) {       \
    list_cases(at_scope, SUBJECT(function), Scope::wavefront, Pattern::scattered);       \
  }                                                                                      \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Workgroup_SameAddress",                \
                     "[atomics][fn:" #function "][workgroup]" tags, __VA_ARGS__) {       \
    list_cases(at_scope, SUBJECT(function), Scope::workgroup, Pattern::same);            \
  }                                                                                      \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Workgroup_Adjacent_Addresses",         \
                     "[atomics][fn:" #function "][workgroup]" tags, __VA_ARGS__) {       \
    list_cases(at_scope, SUBJECT(function), Scope::workgroup, Pattern::adjacent);        \
  }                                                                                      \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Workgroup_Scattered_Addresses",        \
                     "[atomics][fn:" #function "][workgroup]" tags, __VA_ARGS__) {       \
    list_cases(at_scope, SUBJECT(function), Scope::workgroup, Pattern::scattered);       \
  }                                                                                      \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Cluster",                              \
                     "[atomics][fn:" #function "][cluster]" tags, __VA_ARGS__) {         \
    list_cases(at_scope, SUBJECT(function), Scope::cluster, std::nullopt);               \
  }                                                                                      \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Agent",                                \
                     "[atomics][fn:" #function "][agent]" tags, __VA_ARGS__, SUBWORDS) { \
    list_cases(at_scope, SUBJECT(function), Scope::agent, std::nullopt);                 \
  }                                                                                      \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_System",                               \
                     "[atomics][fn:" #function "][system]" tags, __VA_ARGS__) {          \
    list_cases(at_scope, SUBJECT(function), Scope::system, std::nullopt);                \
  }

HIP_BUILTINS(TESTS, "[builtin][rmw]")

#define SCOPED_TESTS(function, tags, ...)                                                      \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Scopes", "[atomics][fn:" #function "]" tags, \
                     __VA_ARGS__) {                                                            \
    list_cases(at_scope, SUBJECT(function), std::nullopt, std::nullopt);                       \
  }

SCOPED_BUILTINS(SCOPED_TESTS, "[scoped][rmw]" ALL_SCOPES, SUBWORDS)
GNU_BUILTINS(SCOPED_TESTS, "[gnu][rmw][system]", SUBWORDS)

}  // namespace
}  // namespace cts::values
