// Random lanes of many waves on one cell, which is the atomic optimizer's hardest task.
#include "atomic_test.hpp"

namespace cts {
namespace {

void run_wrappers(Type type, Shape shape) {
  for (const Api api :
       {Api::api_atomicAdd, Api::api_atomicSub, Api::api_atomicMin, Api::api_atomicMax,
        Api::api_atomicAnd, Api::api_atomicOr, Api::api_atomicXor}) {
    if (!info(api).types.contains(type)) continue;
    run_cases(topics::random_lanes_on_one_cell({api, type, options().level}, shape));
  }
  finish_test();
}

}  // namespace

#define CTS_FLOAT_TAGS \
  "[atomics][wrapper][lanes][agent][atomicAdd][atomicSub][atomicMin][atomicMax]"
#define CTS_INTEGER_TAGS CTS_FLOAT_TAGS "[atomicAnd][atomicOr][atomicXor]"

TEMPLATE_TEST_CASE("Unit_AtomicsWithRandomActiveLanesInWavefront_UniformInteger", CTS_INTEGER_TAGS,
                   int, unsigned int, unsigned long long) {
  run_wrappers(type_of<TestType>, Shape::uniform_operand);
}

TEMPLATE_TEST_CASE("Unit_AtomicsWithRandomActiveLanesInWavefront_DivergentInteger",
                   CTS_INTEGER_TAGS, int, unsigned int, unsigned long long) {
  run_wrappers(type_of<TestType>, Shape::uniform_address);
}

TEMPLATE_TEST_CASE("Unit_AtomicsWithRandomActiveLanesInWavefront_UniformFloat", CTS_FLOAT_TAGS,
                   CTS_FLOATS) {
  run_wrappers(type_of<TestType>, Shape::uniform_operand);
}

TEMPLATE_TEST_CASE("Unit_AtomicsWithRandomActiveLanesInWavefront_DivergentFloat", CTS_FLOAT_TAGS,
                   CTS_FLOATS) {
  run_wrappers(type_of<TestType>, Shape::uniform_address);
}

}  // namespace cts
