#include "register.hpp"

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
  register_programs("Hand_Offs", "[atomics][generated]", {Kind::hand_off},
                    {.quick = 12, .standard = 150, .full = 1000});
  // Only a party that meets the payload twice tempts the compiler to keep it in a register.
  Theme theme{Kind::hand_off, {}};
  for (const Text calls : {"yes", "no"}) {
    theme.pins.push_back(
        {{"edges", "2"}, {"distance", "back"}, {"traffic", "updated"}, {"calls", calls}});
  }
  // The same, with nothing but the orders inside the called functions to stop it.
  Pins& unfenced = theme.pins.emplace_back(theme.pins.front());
  unfenced.insert(unfenced.end(), {{"space", "variable"},
                                   {"writer", "plain"},
                                   {"reader", "plain"},
                                   {"release-fence", "none"},
                                   {"acquire-fence", "none"},
                                   {"extra", "none"}});
  register_programs("Hand_Offs_There_And_Back", "[atomics][generated]", theme,
                    {.quick = 4, .standard = 30, .full = 200});
  // So much has to fit that a free draw seldom has one.
  const Pins pins{
      {"writer", "load-to-shared"}, {"space", "shared"},   {"distance", "wave"},  {"lanes", "each"},
      {"form", "subscript"},        {"traffic", "passed"}, {"payload", "4-bytes"}};
  theme.pins.clear();
  for (const auto& transfer : transfers)
    theme.pins.emplace_back(pins).emplace_back("transfer", transfer.name);
  register_programs("Hand_Offs_Of_Loads_To_Shared", "[atomics][generated]", theme,
                    {.quick = 3, .standard = 40, .full = 200});
  // A call takes a generic pointer, so an address in shared memory changes its width on the way.
  Theme calls{Kind::context, {}};
  for (const auto& offset : offsets) {
    calls.pins.push_back({{"calls", "yes"},
                          {"space", "shared"},
                          {"function", "__atomic_fetch_add"},
                          {"type", "int"},
                          {"offset", offset.name},
                          {"sharing", "all-hidden"}});
  }
  register_programs("Contexts_Through_Calls", "[atomics][generated]", calls,
                    {.quick = 2, .standard = 12, .full = 144});
  register_programs("Composed", "[atomics][generated]", {Kind::composed},
                    {.quick = 12, .standard = 300, .full = 2000});
  register_programs("Contexts", "[atomics][generated]", {Kind::context},
                    {.quick = 24, .standard = 150, .full = 1000});
  return true;
}();

}  // namespace
}  // namespace cts::programs
