#include <span>

#include "functions.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "An atomic works on each kind of allocation: fine-grained, a __device__ variable, pinned, "
    "registered and managed. Where the vendor documents that an atomic does not work, wrong "
    "values do not fail the run.",
    "https://rocm.docs.amd.com/en/latest/reference/gpu-atomics-operation.html"};

// Each kind of memory meets every mask, block and pattern.
Cases on_memories(const Subject& subject, std::span<const Memory> memories) {
  const Kernels kernels = kernels_of(Product::any_memory, subject);
  CaseList list(subject.level);
  std::size_t turn = 0;
  for (const Memory memory : memories) {
    if (subject.level == Level::full) list.add_product(kernels, memory);
    const std::size_t rows = subject.level == Level::quick ? 1 : std::size(all_masks);
    for (std::size_t row = 0; row < rows; ++row) {
      list.add_as_it_is({cycle(kernels, turn + row), cycle(all_patterns, turn + row + 1),
                         all_masks[row], cycle(all_blocks, row + row / 4), memory});
    }
    ++turn;
  }
  return list.take();
}

Cases memory(const Subject& subject) {
  constexpr Memory memories[] = {Memory::fine_grained, Memory::device_variable,
                                 Memory::host_coherent, Memory::host_noncoherent,
                                 Memory::host_registered};
  // Two are enough to run every kernel.
  return on_memories(subject, std::span(memories).first(subject.level == Level::quick ? 2 : 5));
}

Cases managed_memory(const Subject& subject) {
  constexpr Memory memories[] = {Memory::managed, Memory::managed_prefetched};
  Cases cases =
      on_memories(subject, std::span(memories).first(subject.level == Level::quick ? 1 : 2));
  const KernelSpec kernel = widest_kernel(subject);
  if (subject.level != Level::quick && kernel.scope == Scope::system) {
    cases.push_back(
        {.kernel = kernel, .memory = Memory::managed, .parties = Parties::host_and_gpu});
  }
  return cases;
}

#define TESTS(function, tags, ...)                                                    \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Memory_Kinds",                      \
                     "[atomics][fn:" #function "][rmw][memory]" tags, __VA_ARGS__) {  \
    list_cases(memory, SUBJECT(function));                                            \
  }                                                                                   \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Managed_Memory",                    \
                     "[atomics][fn:" #function "][rmw][managed]" tags, __VA_ARGS__) { \
    list_cases(managed_memory, SUBJECT(function));                                    \
  }

HIP_BUILTINS(TESTS, "[builtin][agent]", SUBWORDS)
SCOPED_BUILTINS(TESTS, "[scoped][agent]", SUBWORDS)
AGENT_WRAPPERS(TESTS, "[wrapper][agent]")
SYSTEM_WRAPPERS(TESTS, "[wrapper][system]")

}  // namespace
}  // namespace cts::values
