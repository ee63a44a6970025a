#include "functions.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "Only active lanes take part, and each gets its own result. LLVM's atomic optimizer lets one "
    "lane act for a whole wave where it can prove the address uniform. So every lane mask is "
    "tested with every shape of kernel, and with blocks that end in a partial wave.",
    "https://llvm.org/docs/LangRef.html#atomicrmw-instruction"};

Cases lanes(const Subject& subject) {
  const Kernels kernels = kernels_of(Product::shapes, subject);
  CaseList list(subject.level);
  for (const KernelSpec& kernel : kernels) list.add(plain_case(kernel, Pattern::adjacent));
  if (subject.level == Level::quick) return list.take();

  Kernels per_lane = kernels;
  std::erase_if(per_lane, [](const KernelSpec& kernel) {
    return is_uniform(kernel) || !products::is_on_every_type(kernel);
  });
  if (subject.level == Level::full) list.add_product(per_lane, Memory::device);
  for (std::size_t mask = 0; mask < std::size(all_masks); ++mask) {
    // Every pair of mask, block and pattern.
    for (std::size_t block = 0; block < std::size(all_blocks); ++block) {
      list.add({cycle(per_lane, mask + 2 * block + block / 2), cycle(all_patterns, mask + block),
                all_masks[mask], all_blocks[block]});
    }
    // Every mask on every kernel that the atomic optimizer can rewrite.
    for (std::size_t index = 0; index < kernels.size(); ++index) {
      if (!is_uniform(kernels[index]) || kernels[index].space == Space::generic) continue;
      constexpr Block blocks[] = {Block::several_waves, Block::partial_wave};
      list.add({kernels[index], cycle(all_patterns, mask + index), all_masks[mask],
                cycle(blocks, mask + index / 2)});
    }
  }
  return list.take();
}

#define TESTS(function, tags, ...)                                             \
  TEMPLATE_TEST_CASE("Unit_" #function "_Positive_Lanes",                      \
                     "[atomics][fn:" #function "][lanes]" tags, __VA_ARGS__) { \
    list_cases(lanes, SUBJECT(function));                                      \
  }

HIP_BUILTINS(TESTS, "[builtin][agent]", SUBWORDS)
SCOPED_BUILTINS(TESTS, "[scoped][agent]", SUBWORDS)
GNU_BUILTINS(TESTS, "[gnu][system]", SUBWORDS)
AGENT_WRAPPERS(TESTS, "[wrapper][agent]")
SYSTEM_WRAPPERS(TESTS, "[wrapper][system]")

}  // namespace
}  // namespace cts::values
