#include "sources.hpp"

#include "cts/catalog/axes.hpp"
#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "topics/lowering/reading/instructions.hpp"

namespace cts::lowering {
namespace {

constexpr std::size_t most_cells = 256;

constexpr std::string_view common_prelude = R"(
#define DEVICE __attribute__((device))
#define INLINE DEVICE __attribute__((always_inline)) inline
#define GLOBAL __attribute__((address_space(1)))
#define SHARED __attribute__((address_space(3)))
#define BUFFER __attribute__((address_space(7)))
#define IN_SCALAR(value) asm volatile("" : "+s"(value))
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
// Wider than any access that the rules look for.
using Results = u64 __attribute__((ext_vector_type(2)));
typedef u64 __attribute__((may_alias)) Record;
extern "C" DEVICE void cts_absent();
extern "C" DEVICE void cts_keep(u64);
extern "C" DEVICE u8 variable_cells[8192];
extern "C" DEVICE u64 variable_data;
// The front end takes the result for unknown. The optimizer then keeps the code for this value.
INLINE int at_run_time(int value) { return value; }
template <class T> INLINE u64 bits_of(T value) {
  u64 bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value < 8 ? sizeof value : 8);
  return bits;
}
)";

// For the rows of the barriers' table.
constexpr std::string_view addresses =
    "int* const from = (int*)global_data + LANE;\nSHARED u8* const to = shared_cells;\n";

// Passes a call's orders, or its scope, through at_run_time().
std::string hiding(RunTime argument, const std::string& call) {
  if (argument == RunTime::nothing) return call;
  std::string text;
  std::size_t done = 0;
  for (const std::string_view word : split(call, "(), ")) {
    if (!contains(word, argument == RunTime::order ? "__ATOMIC_" : "_MEMORY_SCOPE_")) continue;
    const auto start = static_cast<std::size_t>(word.data() - call.data());
    text += concat(call.substr(done, start - done), "at_run_time(", word, ')');
    done = start + word.size();
  }
  return text + call.substr(done);
}

std::string fence_statement(const Probe& probe) {
  const std::string call =
      spell_fence(*probe.fence, probe.access.order, probe.access.scope, probe.mask_names());
  return hiding(probe.run_time, call) + ";\n";
}

std::string barrier_statements(Probe probe) {
  std::string code = concat(probe.barrier->code, '\n');
  if (probe.fence == nullptr) return code;
  probe.access.order = Order::release;
  const std::string release = fence_statement(probe);
  probe.access.order = Order::acquire;
  return concat(release, code, fence_statement(probe));
}

std::string transfer_statements(const Probe& probe) {
  return probe.transfer != nullptr ? concat(probe.transfer->code, '\n') : "";
}

std::string operand_statement(const Probe& probe) {
  if (probe.operand == Operand::unknown) return {};
  if (probe.operand == Operand::constant) return "operand = 1;\n";
  if (probe.operand == Operand::negated) return "operand = -operand;\n";
  const bool is_zero =
      probe.operand == Operand::identity && probe.operation() != Operation::bit_and;
  return is_zero ? "operand = 0;\n" : "operand = -1;\n";
}

// It leaves what the call read in `other`, and a compare-exchange's success in `seen`.
std::string call_statement(const Probe& probe, const std::string& cell) {
  const KernelSpec& spec = probe.access;
  const ApiInfo& api = info(spec.api);
  std::string call = hiding(probe.run_time, spell_call(spec, {.cell = cell})) + ";\n";
  if (!api.is_builtin()) return concat("call_", api.name, '(', cell, ", operand, other);\n");
  if (spec.discards || api.returns == Returns::nothing) return call;
  if (api.returns_flag() || api.returns == Returns::truth) return "seen = " + call;
  return reads_into_other(spec.api) ? call : "other = " + call;
}

// A call that the compiler may refuse leaves the marker of absence in its place.
std::string guarded_call(const Probe& probe, const std::string& cell) {
  if (!may_be_refused(probe.access)) return call_statement(probe, cell);
  return concat("[&](auto* at) __attribute__((always_inline)) {\nif constexpr (requires { ",
                spell_call(probe.access, {.cell = "at"}), "; }) ", call_statement(probe, "at"),
                "else ", absence_marker, "();\n}(", cell, ");\n");
}

std::string ir_body(const Check& check) {
  const Probe& first = check.probes.front();
  if (first.barrier != nullptr)
    return concat(addresses, transfer_statements(first), barrier_statements(first));
  if (check.function->fence != nullptr) return fence_statement(first);
  std::string body;
  for (std::size_t i = 0; i < check.probes.size(); ++i) {
    const KernelSpec& call = check.probes[i].access;
    // A volatile of these is an argument.
    const bool is_qualified = call.is_volatile && !info(call.api).uses("is_volatile");
    body +=
        guarded_call(check.probes[i], (is_qualified ? "(volatile T*)&" : "(T*)&") + cell_symbol(i));
    // Results that flow from call to call would take the optimizer ten times as long.
    if (info(call.api).returns_flag() || info(call.api).returns == Returns::truth) {
      body += "cts_keep(seen);\nother = operand;\n";
    } else if (info(call.api).returns != Returns::nothing) {
      body += "cts_keep(*(u8*)&other);\n";
    }
  }
  return body;
}

// Without optimization, or if it is volatile, only a qualified pointer has a known address space.
// The scoped builtins and the wrappers do not take one.
bool has_qualified_cell(const Probe& probe, const Compiler& compiler) {
  const ApiInfo& api = info(probe.access.api);
  if (probe.access.space == Space::buffer) return true;
  const bool needs_one =
      probe.access.is_volatile || (api.is_load_or_store() && !compiler.has("optimizes"));
  return needs_one && api.family == Family::builtin && probe.access.space != Space::generic;
}

std::string synchronization(const Probe& probe, const std::string& call) {
  if (probe.barrier != nullptr) return barrier_statements(probe);
  if (probe.fence != nullptr) {
    return probe.acquires() ? call + fence_statement(probe) : fence_statement(probe) + call;
  }
  if (probe.surroundings == Surroundings::loop)
    return concat("do ", call, "while (other == operand);\n");
  if (probe.surroundings == Surroundings::branches) {
    return concat("if (global_data[lane] & 1) {\n", call,
                  "((GLOBAL T*)global_data)[lane + 64] = other;\n} else {\n", call,
                  "((GLOBAL T*)global_data)[lane + 128] = other;\n}\n");
  }
  return probe.surroundings == Surroundings::itself ? call + call : call;
}

std::string code_body(const Probe& probe, const Compiler& compiler) {
  KernelSpec access = probe.access;
  if (probe.fence != nullptr) access.order = Order::relaxed;
  const auto qualifier = [](Space space) {
    return space == Space::shared ? "SHARED " : space == Space::buffer ? "BUFFER " : "GLOBAL ";
  };
  const auto pointer = [&](Space space, std::string_view name) {
    const bool qualified = has_qualified_cell(probe, compiler);
    return concat('(', qualified ? qualifier(space) : "", access.is_volatile ? "volatile " : "",
                  "T*)", name);
  };
  const auto plain = [&](unsigned width, int offset) {
    const Space space = probe.neighbours_space();
    return concat("*(", qualifier(space), 'u', width, "*)(", word_for(space), "_data + ", offset,
                  " + lane * 8)");
  };
  const bool reads_variable = probe.surroundings == Surroundings::variable;
  const bool is_in_record = probe.surroundings == Surroundings::record;
  const std::string cell =
      pointer(access.space,
              is_in_record
                  ? "record"
                  : concat(reads_variable ? "variable" : word_for(access.space), "_cells")) +
      (access.shape == Shape::per_lane && !is_in_record ? " + lane" : "");
  const std::string call = guarded_call({access}, cell);

  std::string body = operand_statement(probe);
  // Without optimization, vector loads may fetch the arguments, and look like the probe's own.
  if (!compiler.has("optimizes") && !compiler.release.cuda) {
    body += concat("asm volatile(\"", start_marker, "\");\n");
  }
  if (probe.has_payload() && probe.releases()) {
    body += concat("before = ", plain(probe.width_before(), 0), ";\n",
                   plain(probe.width_before(), 1024), " = 1;\n");
  }
  if (probe.follows_store()) {
    const Space space = probe.neighbours_space();
    KernelSpec store = partner_of(access);
    store.order = access.order;
    body += call_statement({store}, pointer(space, concat(word_for(space), "_data + lane")));
  }
  if (is_in_record) body += "Record* const record = (Record*)global_cells + lane;\n*record = 0;\n";
  if (probe.barrier != nullptr || probe.transfer != nullptr) body += addresses;
  body += transfer_statements(probe) + synchronization(probe, call);
  if (reads_variable) {
    return concat(body, "*results = Results{bits_of(other) + seen, *(GLOBAL u",
                  probe.width_of_variable(), "*)&variable_data};\n");
  }
  if (probe.has_payload() && probe.acquires()) {
    body += concat("after = ", plain(probe.width_after(), 2048), ";\n");
    // A store to shared memory at the end of a kernel is dead.
    if (probe.surroundings == Surroundings::global)
      body += concat(plain(probe.width_after(), 3072), " = 1;\n");
  }
  return body + "*results = Results{bits_of(other), seen << 32 | before + after};\n";
}

}  // namespace

bool may_be_refused(const KernelSpec& call) {
  // The monitor loads took no order and scope at first.
  const ApiInfo& api = info(call.api);
  return (call.is_volatile && !api.takes_volatile()) || api.uses("_monitor_");
}

std::string cell_symbol(std::size_t index) { return "cell" + std::to_string(index) + '_'; }

bool hides_among_stack_accesses(const Probe& probe, const Compiler& compiler) {
  return !compiler.has("optimizes") && probe.barrier == nullptr &&
         info(probe.access.api).is_load_or_store() && !has_qualified_cell(probe, compiler);
}

std::string prelude(Headers headers, const Release& release) {
  const bool cuda = release.cuda;
  std::string text;
  if (headers != Headers::none && !cuda) text += "#include <hip/hip_runtime.h>\n";
  if (headers == Headers::half_types) {
    text += cuda ? "#include <cuda_bf16.h>\n#include <cuda_fp16.h>\n"
                 : "#include <hip/hip_fp16.h>\n#if __has_include(<hip/hip_bf16.h>)\n"
                   "#include <hip/hip_bf16.h>\n#else\nstruct __hip_bfloat16 { short bits; };\n"
                   "struct __hip_bfloat162 { int bits; };\n#endif\n";
  }
  text += builtin_prelude(release);
  text += common_prelude;
  text += concat("#define LANE ",
                 cuda ? "__nvvm_read_ptx_sreg_tid_x" : "__builtin_amdgcn_workitem_id_x", "()\n");
  for (std::size_t i = 0; i < most_cells; ++i) {
    text += "extern \"C\" DEVICE u64 " + cell_symbol(i) + ";\n";
  }
  for (std::size_t i = 0; i < api_count && headers != Headers::none; ++i) {
    const ApiInfo& api = api_table[i];
    if (api.is_builtin()) continue;
    text += concat("template <class T> INLINE void call_", api.name,
                   "(T* cell, T operand, T& other) {\n  if constexpr (requires { ", api.call,
                   "; }) ", api.returns == Returns::nothing ? "" : "other = ", api.call, "; else ",
                   absence_marker, "();\n}\n");
  }
  return text;
}

std::string source_of(const Check& check, const Compiler& compiler, const std::string& symbol) {
  const Probe& first = check.probes.front();
  const std::string_view type =
      spell_type(first.access.type, first.access.api, compiler.release.cuda);
  const std::string_view header = first.barrier != nullptr ? first.barrier->header : "";
  std::string text = concat(header.empty() ? "" : concat("#include <", header, ">\n"),
                            "extern \"C\" __attribute__((global)) void ", symbol, '(', type,
                            " operand, ", type, " other");
  if (first.access.space == Space::buffer) text += ", BUFFER u8* buffer_cells";
  if (check.stage == Stage::ir) {
    if (first.barrier != nullptr) text += ", GLOBAL u8* global_data, SHARED u8* shared_cells";
    text += concat(") {\nusing T = ", type, ";\nu64 seen = 0;\n");
    if (check.in_attribute) {
      text += "[[clang::atomic(fine_grained_memory, remote_memory, ignore_denormal_mode)]]\n";
    }
    return concat(text, "{\n", ir_body(check), "}\n}\n");
  }
  // A pointer that comes as a number stays generic.
  return concat(text,
                ", u8* global_cells, SHARED u8* shared_cells, u64 generic_cells, GLOBAL u8* "
                "global_data, SHARED u8* shared_data, GLOBAL Results* results) {\nusing T = ",
                type, ";\nconst u32 lane = LANE;\nu32 before = 0;\nu32 after = 0;\nu64 seen = 0;\n",
                code_body(first, compiler), "}\n");
}

}  // namespace cts::lowering
