#include "functions.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "Random lanes of 64 blocks of 256 threads all work on one memory location, with one operand "
    "for a wave or one for each lane. This is the hardest case for LLVM's atomic optimizer.",
    "https://rocm.docs.amd.com/projects/HIP/en/latest/how-to/"
    "hip_cpp_language_extensions.html#atomic-functions"};

Cases random_lanes(Type type, Shape shape, Level level) {
  Cases cases;
  for (const Api api :
       {Api::api_atomicAdd, Api::api_atomicSub, Api::api_atomicMin, Api::api_atomicMax,
        Api::api_atomicAnd, Api::api_atomicOr, Api::api_atomicXor}) {
    if (!info(api).types.contains(type)) continue;
    Case test_case{.kernel = plain_kernel(api, type),
                   .pattern = Pattern::same,
                   .mask = Mask::random,
                   .grid = Grid::fixed_64x256};
    test_case.kernel.shape = shape;
    cases.push_back(test_case);
    test_case.kernel.discards = true;
    if (level != Level::quick) cases.push_back(test_case);
  }
  return cases;
}

#define FLOAT_TAGS "[atomics][wrapper][lanes][agent][atomicAdd][atomicSub][atomicMin][atomicMax]"
#define INTEGER_TAGS FLOAT_TAGS "[atomicAnd][atomicOr][atomicXor]"

TEMPLATE_TEST_CASE("Unit_AtomicsWithRandomActiveLanesInWavefront_UniformInteger", INTEGER_TAGS, int,
                   unsigned int, unsigned long long) {
  list_cases(std::bind_front(random_lanes, type_of<TestType>(), Shape::uniform_operand));
}

TEMPLATE_TEST_CASE("Unit_AtomicsWithRandomActiveLanesInWavefront_DivergentInteger", INTEGER_TAGS,
                   int, unsigned int, unsigned long long) {
  list_cases(std::bind_front(random_lanes, type_of<TestType>(), Shape::uniform_address));
}

TEMPLATE_TEST_CASE("Unit_AtomicsWithRandomActiveLanesInWavefront_UniformFloat", FLOAT_TAGS,
                   FLOATS) {
  list_cases(std::bind_front(random_lanes, type_of<TestType>(), Shape::uniform_operand));
}

TEMPLATE_TEST_CASE("Unit_AtomicsWithRandomActiveLanesInWavefront_DivergentFloat", FLOAT_TAGS,
                   FLOATS) {
  list_cases(std::bind_front(random_lanes, type_of<TestType>(), Shape::uniform_address));
}

}  // namespace
}  // namespace cts::values
