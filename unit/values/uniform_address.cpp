#include "functions.hpp"

namespace cts::values {
namespace {

const Scenario scenario{
    "An exchange stays atomic when the compiler can prove that all of a wave's lanes have the "
    "same address. The test's name comes from hip-tests. The Lanes tests check the same for every "
    "function.",
    "https://rocm.docs.amd.com/projects/HIP/en/latest/how-to/"
    "hip_cpp_language_extensions.html#atomic-functions"};

Cases uniform_address(const Subject& subject) {
  CaseList list(subject.level);
  for (const KernelSpec& kernel : kernels_of(Product::shapes, subject)) {
    if (kernel.shape == Shape::uniform_address) list.add(plain_case(kernel, Pattern::same));
  }
  return list.take();
}

TEMPLATE_TEST_CASE("Unit_atomicExch_Positive_Same_Address_Compile_Time",
                   "[atomics][fn:atomicExch][wrapper][rmw][agent]", WRAPPED_NUMBERS) {
  list_cases(uniform_address, SUBJECT(atomicExch));
}

}  // namespace
}  // namespace cts::values
