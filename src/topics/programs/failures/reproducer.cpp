#include "reproducer.hpp"

#include <cstring>

#include "cts/text.hpp"
#include "cts/words.hpp"
#include "topics/programs/contexts/context.hpp"

namespace cts::programs {
namespace {

// main() compares sums of this with those of a right ending. balance_check() has the same function.
Bits mix(Bits bits) { return bits * 0x9e3779b97f4a7c15 ^ bits * 0x9e3779b97f4a7c15 >> 32; }

constexpr Text helpers = R"(template <class T, int words>
struct Array {
  T* data;  // on the device
  u64 host[words];

  // Filled with `first` over and over.
  template <int count>
  Array(const u64 (&first)[count], const void* variable = nullptr) {
    for (int i = 0; i < words; ++i) host[i] = first[i % count];
    if (variable) hipGetSymbolAddress((void**)&data, variable);
    if (!variable) hipMalloc((void**)&data, sizeof host);
    hipMemcpy(data, host, sizeof host, hipMemcpyHostToDevice);
  }

  u64* read() {
    hipMemcpy(host, data, sizeof host, hipMemcpyDeviceToHost);
    return host;
  }
};

)";

constexpr Text comparison = R"(template <int count>
bool differs(const char* name, const u64* got, const u64 (&expected)[count]) {
  for (int i = 0; i < count; ++i) {
    if (got[i] == expected[i]) continue;
    printf("word %d of %s: expected %#llx, got %#llx\n", i, name, expected[i], got[i]);
    return true;
  }
  return false;
}

)";

constexpr Text on_death = R"(#include <signal.h>
#include <unistd.h>

void on_death(int) {
  fputs("expected the kernel to end, got a fault or a hang\n", stderr);
  _exit(1);
}

)";

constexpr Text watch_for_death = R"(  signal(SIGABRT, on_death);
  signal(SIGALRM, on_death);
  alarm(60);
)";

std::vector<Bits> words_of(const Array& array) {
  std::vector<Bits> words(array.bytes.size() / sizeof(Bits));
  std::memcpy(words.data(), array.bytes.data(), array.bytes.size());
  return words;
}

std::string listed(const std::vector<Bits>& words) {
  std::string text;
  for (const Bits word : words) text += concat(text.empty() ? "{0x" : ", 0x", std::hex, word);
  return text + '}';
}

std::string launch_code(const Launch& launch) {
  std::string text;
  std::string arguments;
  for (const Array& array : launch.arrays) {
    std::vector<Bits> words = words_of(array);
    const std::size_t size = words.size();
    if (std::ranges::count(words, words[0]) == std::ssize(words)) words.resize(1);
    const bool is_variable = array.role == Array::Role::variable;
    text += concat("    Array<", array.type, ", ", size, "> ", array.name, '(', listed(words),
                   is_variable ? concat(", ", launch.prefix, "::", array.name) : "", ");\n");
    if (!is_variable) arguments += array.name + ".data, ";
  }
  for (const Scalar& scalar : launch.scalars) {
    const auto* const type = std::ranges::find(type_table, scalar.type, &TypeInfo::name);
    arguments += type == type_table.end() ? concat(scalar.value)
                                          : literal(Type(type - type_table.begin()), scalar.value);
    arguments += &scalar == &launch.scalars.back() ? "" : ", ";
  }
  return concat(text, "    ", launch.prefix, "::", launch.kernel(), "<<<", launch.blocks, ", ",
                launch.threads, ">>>(", arguments,
                ");\n    CHECK(hipGetLastError() || hipDeviceSynchronize());\n");
}

// All instances end alike.
std::string parties_check(const Program& program, const Launch& right, unsigned instances) {
  const auto compared = [&](const Array& array, Text what) {
    std::vector<Bits> words = words_of(array);
    words.resize(words.size() / instances);
    return concat("      if (differs(\"", what, "\", ", array.name, ".host + instance * ",
                  words.size(), ", ", listed(words), ")) return 1;\n");
  };
  const bool has_records = program.kind == Kind::composed;
  const Array& results = right.array("results");
  return filled(R"(    results.read();
$read    for (int instance = 0; instance < $instances; ++instance) {
      bool gave_up = false;
      for (int i = 0; i < $size; ++i) gave_up |= results.host[instance * $size + i] == 0;
      if (gave_up) continue;
$results$records    }
)",
                {{"$read", has_records ? concat("    ", right.arrays[0].name, ".read();\n") : ""},
                 {"$instances", concat(instances)},
                 {"$size", concat(results.size() / instances)},
                 {"$results", compared(results, "what the threads read")},
                 {"$records", has_records ? compared(right.arrays[0], "the records") : ""}});
}

std::string context_check(const Program& program, const Launch& right) {
  std::string text;
  for (const Array& array : right.arrays) {
    const bool is_results = array.name == "results";
    if (!is_results && array.role == Array::Role::unaliased) continue;
    std::vector<Bits> words = words_of(array);
    text += concat("    ", array.name, ".read();\n");
    if (is_results && !program.context.sharing.is_plainest()) {
      std::ranges::sort(words);
      text += concat(
          "    // Contending threads may get each other's results.\n    qsort(results.host, ",
          words.size(),
          ", 8, [](const void* a, const void* b) {\n"
          "      return (*(u64*)a > *(u64*)b) - (*(u64*)a < *(u64*)b);\n    });\n");
    }
    text += concat("    if (differs(\"", array.name, "\", ", array.name, ".host, ", listed(words),
                   ")) return 1;\n");
  }
  return text;
}

Text value_left_by(Operation operation) {
  switch (operation) {
    case Operation::load: return "old";
    case Operation::compare_exchange: return "old == expected ? operand : old";
    case Operation::add: return "old + operand";
    case Operation::sub: return "old - operand";
    case Operation::bit_and: return "old & operand";
    case Operation::bit_or: return "old | operand";
    case Operation::bit_xor: return "old ^ operand";
    case Operation::bit_nand: return "~(old & operand)";
    case Operation::min: return "operand < old ? operand : old";
    case Operation::max: return "operand > old ? operand : old";
    case Operation::inc: return "U(old) >= U(operand) ? 0 : old + 1";
    case Operation::dec: return "old == 0 || U(old) > U(operand) ? operand : old - 1";
    default: return "operand";
  }
}

std::string balance_check(const Program& program, const Launch& before) {
  std::vector<Bits> calls;
  for (const contexts::PlannedCall& call : contexts::calls_of(program, before)) {
    calls.insert(calls.end(), {call.result, call.operand, call.expected});
  }
  const TypeInfo& type = info(program.context.type->carrier());
  std::string cells;
  Bits sum = 0;
  for (const Array& array : before.arrays) {
    if (!array.name.ends_with("cells")) continue;
    for (std::size_t i = 0; i < array.size(); ++i) sum += mix(array.get(i));
    cells += concat("    __builtin_memcpy(cells, ", array.name, ".read(), sizeof cells);\n",
                    "    for (U cell : cells) sum += mix(cell);\n");
  }
  return filled(R"(    // Every value that a call left is found by another call, or is still there.
    using T = $type;
    using U = u$width;
    const auto mix = [](u64 bits) { return bits * 0x9e3779b97f4a7c15 ^ bits * 0x9e3779b97f4a7c15 >> 32; };
    u64 sum = 0;
    u64* found = results.read();
    u64 calls[] = $calls;  // of each: where its result is, its operand, and what it expects
    for (u64* call = calls; call != calls + $count; call += 3) {
      const auto value = [](u64 bits) { return __builtin_bit_cast(T, U(bits)); };
      const T old = value(found[call[0]]), operand = value(call[1]), expected = value(call[2]);
      sum += mix(U(found[call[0]])) - mix(__builtin_bit_cast(U, T($left)));
    }
    U cells[$size];
$cells    if (sum != $sum) {
      puts("expected the calls to form a chain from each cell's first value to its last, got:");
      for (u64* call = calls; call != calls + $count; call += 3) {
        printf("the operand %#llx found %#llx\n", call[1], found[call[0]]);
      }
      return 1;
    }
)",
                {{"$type", std::string(type.name)},
                 {"$width", concat(type.format.width)},
                 {"$calls", listed(calls)},
                 {"$count", concat(calls.size())},
                 {"$left", concat(value_left_by(info(program.context.function->value).operation))},
                 {"$size", concat(before.arrays.front().size())},
                 {"$cells", cells},
                 {"$sum", concat("0x", std::hex, sum)}});
}

}  // namespace

Reproducer reproducer_of(const Failure& failure, const Dialect& dialect, const Device& device,
                         std::uint64_t seed) {
  const Program& program = failure.program;
  const FailureKind kind = failure.outcome.kind;
  const bool is_context = program.kind == Kind::context;
  Scale scale = device.simulated ? simulated_scale : hardware_scale;
  if (is_context) scale.instances = 1;  // since its data is spelled out

  Reproducer reproducer{.source = source_of({program}, dialect, scale),
                        .expected = "the right results of " + traits_of(program),
                        .observed = failure.outcome.message,
                        .needs_headers = dialect.library == Library::hip};
  if (kind == FailureKind::compiler_crash) {
    reproducer.shows = Reproducer::Shows::as_crash;
  } else if (kind == FailureKind::unexpected_diagnostic) {
    reproducer.shows = Reproducer::Shows::in_output;
    reproducer.check = "[ $status = 0 ] || exit 1\n";
  } else {
    Random random(seed);
    const Launch before = plan({program}, scale, random);
    const Launch right = run_serially(program, before);
    const std::string check =
        !is_context ? parties_check(program, right, scale.instances * instances_per_step)
        : contexts::order_matters(program.context) ? balance_check(program, before)
                                                   : context_check(program, right);
    const bool dies = kind == FailureKind::crash || kind == FailureKind::hang;
    reproducer.source += concat(
        host_part, contains(check, "qsort") ? "#include <stdlib.h>\n\n" : "", helpers,
        contains(check, "differs(") ? comparison : "", dies ? on_death : "", "int main() {\n",
        dies ? watch_for_death : "", "  for (int round = 0; round < 50; ++round) {\n",
        launch_code(before), check, "  }\n}\n");
    reproducer.device = &device;
    reproducer.is_race = !is_context;
  }
  reproducer.source.insert(0, what_is_used(prelude(dialect), reproducer.source));
  return reproducer;
}

}  // namespace cts::programs
