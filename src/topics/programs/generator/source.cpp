// What the sources of all programs share.
#include <span>

#include "cts/catalog/spelling.hpp"
#include "cts/embedded_file.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "program.hpp"

namespace cts {

// What stands in for __hip_atomic_* and their scopes.
std::span<const EmbeddedFile> stand_in_files();

}  // namespace cts

namespace cts::programs {
namespace {

// WARM leaves a line in the nearest cache. LLVM allows a read to race if its value is thrown away.
constexpr Text for_amd = R"(#define THREAD int(__builtin_amdgcn_workitem_id_x())
#define BLOCK int(__builtin_amdgcn_workgroup_id_x())
#define BARRIER() __builtin_amdgcn_s_barrier()
#define FENCE(order) __builtin_amdgcn_fence(order, "workgroup")
#define SYNC() (FENCE(__ATOMIC_RELEASE), BARRIER(), FENCE(__ATOMIC_ACQUIRE))
#define SLEEP() __builtin_amdgcn_s_sleep(1)
#define IN_BUFFER(base, at) __builtin_amdgcn_make_buffer_rsrc(base, 0, 1 << 16, BUFFER_FORMAT), 4 * (at - base)
#define IN_VECTOR(value) asm volatile("" : "+v"(value))
#define WARM(at) asm volatile("" : : "v"(u32(__hip_atomic_load((u8*)(at), __ATOMIC_RELAXED, WORKGROUP))))
)";

constexpr Text for_nvidia = R"(#define THREAD int(__nvvm_read_ptx_sreg_tid_x())
#define BLOCK int(__nvvm_read_ptx_sreg_ctaid_x())
#define BARRIER() __syncthreads()
#define SYNC() __syncthreads()
#define SLEEP() asm volatile("")
#define IN_VECTOR(value) asm volatile("" : "+r"(value))
#define WARM(at) { u32 byte; asm volatile("ld.ca.u8 %0, [%1];" : "=r"(byte) : "l"(at)); if (byte == zero - 1u) asm volatile("nanosleep.u32 0;"); }
)";

constexpr Text for_both = R"(#define DEVICE __attribute__((device))
#define KERNEL extern "C" __attribute__((global)) void
#define SHARED __attribute__((shared))
#define INLINE __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
enum { SINGLETHREAD = 1, WAVEFRONT, WORKGROUP, AGENT, SYSTEM };
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using i64 = long long;
using u32x4 = u32 __attribute__((ext_vector_type(4)));
using u32x8 = u32 __attribute__((ext_vector_type(8)));
enum Enum : short {};
template <class T> struct Pair { alignas(2 * sizeof(T)) T low; T high; bool operator==(const Pair&) const = default; };
// These names avoid the known bug clang-atomic-typeof-crashes-parser.
using TwoBytes = Pair<u8>;
using TwoShorts = Pair<u16>;
using TwoWords = Pair<u32>;
// The same pointer, with no address space that the compiler can know.
template <class T> DEVICE inline T* hidden(T* pointer, int zero) { return (T*)((u64)pointer ^ zero); }
)";

// The compiler cannot know the values, so it has to keep them all.
std::pair<std::string, std::string> pressure_code(const PressureRow& pressure) {
  if (pressure.values == 0) return {};
  const auto fill = [&](Text code) {
    return filled(code, {{"$start", pressure.is_loaded ? "live[i] += zeros[$first + 64 * i]"
                                                       : "IN_VECTOR(live[i])"},
                         {"$each", "_Pragma(\"unroll\") for (int i = 0; i < $count; ++i)"},
                         {"$count", concat(pressure.values)},
                         {"$first", pressure.is_scalar ? "zero" : "thread"}});
  };
  return {fill("  int live[$count], sum = 0;\n"
               "  $each { live[i] = $first + i; $start; }\n"),
          fill("  $each { IN_VECTOR(live[i]); sum += live[i]; }\n"
               "  if (sum != $count * $first + $count * ($count - 1) / 2) *lost_register = 1;\n")};
}

std::string without_blank_lines(const std::string& text) {
  std::string rest;
  for (const Text line : split(text, "\n")) {
    if (!trimmed(line).empty()) rest.append(line).append("\n");
  }
  return rest;
}

}  // namespace

std::string prelude(const Dialect& dialect) {
  const bool is_cuda = dialect.release.cuda;
  const Text header = dialect.library == Library::atomic_ref ? "#include <atomic>\n"
                      : dialect.library == Library::hip && !is_cuda
                          ? "#include <hip/hip_runtime.h>\n"
                          : "";
  std::string stand_ins;
  if (dialect.release.clang >= hip_builtins_deprecated_in &&
      !dialect.builtins.contains("__hip_atomic_load")) {
    for (const EmbeddedFile& file : stand_in_files()) stand_ins += file.text;
  }
  return concat(header, builtin_prelude(dialect.release), stand_ins, is_cuda ? for_nvidia : for_amd,
                for_both);
}

std::string source_of(const Variant& variant, const Dialect& dialect, Scale scale) {
  const Program& program = variant.program;
  Random any(0);
  const Launch launch = plan(variant, scale, any);
  const Code code = info(program.kind).code(variant, dialect, launch);
  std::string variables = contains(code.body, "Record<")
                              ? "template <class T> struct Record { T before, cell, after; };\n"
                              : "";
  std::string parameters;
  for (const Array& array : launch.arrays) {
    if (array.role == Array::Role::variable) {
      variables += concat("extern \"C\" { DEVICE ", array.type, ' ', array.name, '[', array.size(),
                          "]; }\n");
    } else {
      parameters +=
          concat(array.type, array.role == Array::Role::unaliased ? "* __restrict " : "* ",
                 array.name, ", ");
    }
  }
  for (const Scalar& scalar : launch.scalars) {
    parameters += concat(scalar.type, ' ', scalar.name, ", ");
  }
  parameters.resize(parameters.size() - 2);
  const auto [before, after] = pressure_code(pressures[program.pressure.row]);
  return without_blank_lines(concat("namespace ", launch.prefix, " {\n", variables, code.functions,
                                    "KERNEL ", program.pressure->attribute, launch.kernel(), '(',
                                    parameters, ") {\n  const int thread = THREAD;\n", before,
                                    code.body, after, "}\n}\n"));
}

}  // namespace cts::programs
