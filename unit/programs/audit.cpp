#include "register.hpp"

namespace cts::programs {
namespace {

const Scenario scenario{
    "The machine code of each generated program and idiom keeps every order that its LLVM IR asks "
    "for, on every path. These are the rules of scripts/audit. The kernels go to the compiler at "
    "run time and are not launched, so no GPU and no lucky schedule is needed.",
    "https://llvm.org/docs/AMDGPUUsage.html#memory-model"};

}  // namespace

void register_audit(std::string_view name, CaseLister lister) {
  register_test(concat("Unit_Audit_", name), "[atomics][audit]", std::move(lister));
}

}  // namespace cts::programs
