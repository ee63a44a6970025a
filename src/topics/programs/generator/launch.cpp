#include "launch.hpp"

#include <cstring>
#include <span>

#include "cts/catalog/spelling.hpp"
#include "cts/embedded_file.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "parts.hpp"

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
#define LOAD_TO_SHARED(from, to) __builtin_amdgcn_global_load_lds((__attribute__((address_space(1))) u32*)(from), (__attribute__((address_space(3))) u32*)(to), 4, 0, 0)
#define IN_VECTOR(value) asm volatile("" : "+v"(value))
#define WARM(at) asm volatile("" : : "v"(u32(__hip_atomic_load((u8*)(at), __ATOMIC_RELAXED, WORKGROUP))))
#define IN_SCALAR(value) asm volatile("" : "=s"(value) : "0"(__builtin_amdgcn_readfirstlane(value)))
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
// The same pointer, with no address space that the compiler can know.
template <class T> DEVICE inline T* hidden(T* pointer, int zero) { return (T*)((u64)pointer ^ zero); }
)";

// The compiler cannot know the values, so it has to keep them all.
std::pair<std::string, std::string> pressure_code(const PressureRow& pressure) {
  if (pressure.values == 0) return {};
  const auto fill = [&](Text code) {
    return filled(code, {{"$start", pressure.is_loaded ? "live[i] += zeros[thread + 64 * i]"
                                                       : "$keep(live[i])"},
                         {"$each", "_Pragma(\"unroll\") for (int i = 0; i < $count; ++i)"},
                         {"$count", concat(pressure.values)},
                         {"$keep", pressure.is_scalar ? "IN_SCALAR" : "IN_VECTOR"},
                         {"$first", pressure.is_scalar ? "zero" : "thread"}});
  };
  return {fill("  int live[$count], sum = 0;\n"
               "  $each { live[i] = $first + i; $start; }\n"),
          fill("  $each { $keep(live[i]); sum += live[i]; }\n"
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

Bits Array::get(std::size_t element) const {
  Bits value = 0;
  std::memcpy(&value, &bytes[element * element_bytes], std::min<unsigned>(element_bytes, 8));
  return value;
}

void Array::set(std::size_t element, Bits value) {
  for (unsigned done = 0; done < element_bytes; done += 8) {
    std::memcpy(&bytes[element * element_bytes + done], &value, std::min(element_bytes, 8U));
  }
}

Array& Launch::add(const std::string& name, Text type, unsigned element_bytes, Array::Role role,
                   std::size_t size, Bits fill) {
  arrays.push_back({name, type, element_bytes, role});
  Array& added = arrays.back();
  added.bytes.resize(size * element_bytes);
  for (std::size_t i = 0; i < size; ++i) added.set(i, fill);
  return added;
}

const Array& Launch::array(const std::string& name) const {
  return *std::ranges::find(arrays, name, &Array::name);
}

Array& Launch::array(const std::string& name) {
  return *std::ranges::find(arrays, name, &Array::name);
}

Bits Launch::scalar(Text name) const {
  return std::ranges::find(scalars, name, &Scalar::name)->value;
}

std::string Variant::prefix() const { return concat(is_control ? 'c' : 'p', index, '_'); }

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

Launch plan(const Variant& variant, Scale scale, Random& random) {
  const Program& program = variant.program;
  Launch launch{variant.prefix()};
  (program.kind == Kind::context ? plan_context : plan_hand_off)(program, scale, random, launch);
  if (!program.pressure.is_plainest()) {
    launch.add("lost_register", "u64", 8, Array::Role::argument, 1, 0);
  }
  if (program.pressure->is_loaded) launch.add("zeros", "int", 4, Array::Role::argument, 512, 0);
  launch.scalars.push_back({"zero", "int", 0});
  launch.scalars.push_back(
      {"back", "int", static_cast<unsigned>(program.addressing.offset->value)});
  return launch;
}

std::string source_of(const Variant& variant, const Dialect& dialect, Scale scale) {
  const Program& program = variant.program;
  Random any(0);
  const Launch launch = plan(variant, scale, any);
  const Code code = program.kind == Kind::context ? context_code(program, dialect, launch)
                                                  : hand_off_code(variant, dialect, launch);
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

Launch run_serially(const Program& program, Launch launch) {
  (program.kind == Kind::context ? run_context_serially : run_hand_off_serially)(program, launch);
  return launch;
}

Outcome judge(const Program& program, const Launch& before, const Launch& after) {
  if (!program.pressure.is_plainest() && after.array("lost_register").get(0) != 0) {
    return failed(FailureKind::stray_write, "a value that was kept in a register changed");
  }
  return (program.kind == Kind::context ? judge_context : judge_hand_off)(program, before, after);
}

}  // namespace cts::programs
