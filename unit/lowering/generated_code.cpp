#include "selection.hpp"

namespace cts::lowering {
namespace {

const Scenario scenario{
    "Each function and fence compiles to the atomic that was asked for in LLVM IR, and to the "
    "waits, cache operations and scope bits that the target's memory model lists. Small kernels "
    "go to the compiler at run time, so no GPU is needed.",
    "https://llvm.org/docs/AMDGPUUsage.html#memory-model"};

// A family shares a name, and so a ctest process, as it does its batches.
std::string test_name(const Function& function) {
  // In the order of Family.
  constexpr const char* names[] = {"Unit_AtomicBuiltins_Lowering", "Unit_ScopedAtomics_Lowering",
                                   "Unit_GnuAtomics_Lowering",     "Unit_C11Atomics_Lowering",
                                   "Unit_OpenCLAtomics_Lowering",  "Unit_SyncAtomics_Lowering",
                                   "Unit_AmdgcnAtomics_Lowering",  "Unit_AtomicWrappers_Lowering"};
  return concat(names[static_cast<int>(function.family)], " - ", function.name);
}

[[maybe_unused]] const bool registered = [] {
  for (const Function& function : functions()) {
    const std::string tags =
        concat("[atomics][lowering][", tag_of(function.family), ']', tag_for(function.name),
               function.barrier != nullptr ? "[barrier]"
               : function.fence != nullptr ? "[fence]"
                                           : "");
    register_test(test_name(function), tags, [&function](const Setup& setup) {
      return list_cases(setup, function, selected_functions(setup, test_name), Purpose::rules);
    });
  }
  return true;
}();

}  // namespace
}  // namespace cts::lowering
