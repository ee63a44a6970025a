// A LISA test as HIP source.
#pragma once

#include <optional>

#include "cts/abi/litmus_lisa.hpp"
#include "cts/catalog/kernel_spec.hpp"
#include "program.hpp"

namespace cts::litmus::lisa {

// The builtin that an atomic load, store or read-modify-write calls.
KernelSpec call_of(const Instruction& instruction);

// A control has the shape of its test.
Shape shape_of(const Program& program);

// Statements that run the threads whose bits are set in `threads`, on the locations `at[0]` and so
// on. They leave the observed registers in `report`. Each thread ends with `ending`.
std::string statements_of(const Program& program, bool for_cuda, std::string_view ending = {});

// What a file of such kernels starts with. It needs include/ and kernels/ on the include path.
inline constexpr std::string_view kernel_prelude =
    "#include <litmus/lisa_kernel.hpp>\n#include <common/hip_builtins.hpp>\n"
    "using namespace cts::litmus;\nusing namespace lisa;\n";

std::string kernel_of(const std::string& symbol, const Program& test,
                      const std::optional<Program>& control, bool for_cuda);

}  // namespace cts::litmus::lisa
