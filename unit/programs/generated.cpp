#include "topics/programs/run_cases.hpp"
#include "unit/table_test.hpp"

namespace cts::programs {
namespace {

const Scenario scenario{
    "Small generated kernels, which the compiler under test compiles at run time, give the "
    "expected results. A hand-off program passes data between threads through a chain of flags, "
    "fences and barriers. Its control weakens one link of the chain, to show that the test can "
    "fail. A context program surrounds an atomic with address calculations, arithmetic and "
    "control flow. A program that fails is shrunk to a smaller one that still fails.",
    "https://llvm.org/docs/AMDGPUUsage.html#memory-model"};

[[maybe_unused]] const bool registered = [] {
  register_test("Unit_Generated_Positive_Hand_Offs", "[atomics][generated]",
                lister_of({Kind::hand_off}, {.quick = 12, .standard = 150, .full = 1000}));
  // Only a party that meets the payload twice tempts the compiler to keep it in a register.
  Theme theme{Kind::hand_off, {}};
  for (const Text calls : {"yes", "no"}) {
    theme.pins.push_back(
        {{"edges", "2"}, {"distance", "back"}, {"traffic", "updated"}, {"calls", calls}});
  }
  register_test("Unit_Generated_Positive_Hand_Offs_There_And_Back", "[atomics][generated]",
                lister_of(theme, {.quick = 4, .standard = 30, .full = 200}));
  // So much has to fit that a free draw seldom has one.
  const Pins pins{
      {"writer", "load-to-shared"}, {"space", "shared"},   {"distance", "wave"},  {"lanes", "each"},
      {"form", "subscript"},        {"traffic", "passed"}, {"payload", "4-bytes"}};
  register_test("Unit_Generated_Positive_Hand_Offs_Of_Loads_To_Shared", "[atomics][generated]",
                lister_of({Kind::hand_off, {pins}}, {.quick = 3, .standard = 24, .full = 200}));
  register_test("Unit_Generated_Positive_Contexts", "[atomics][generated]",
                lister_of({Kind::context}, {.quick = 24, .standard = 150, .full = 1000}));
  return true;
}();

}  // namespace
}  // namespace cts::programs
