// Compiles the kernel of kernels/ to IR, and holds each instance to the names of the tests and
// cases that run it.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <span>

#include "cts/abi/value_kernels.hpp"
#include "cts/catalog/axes.hpp"
#include "cts/compiler/compiler.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "topics/lowering/probes/probe.hpp"
#include "topics/lowering/reading/ir.hpp"
#include "unit_tests.hpp"

namespace cts::lowering {
namespace {

using values::Case;

// Instantiates kernels as the files of kernels/ do, without their slow search for the keys. The
// front end alone decides what an atomic asks for.
IrModule kernels_as_ir(const Compiler& compiler, std::span<const KernelKey> keys) {
  std::string source = R"(#define CTS_WITH_HALF_TYPES
#include "values/kernel.hpp"
void use() {
)";
  for (const KernelKey key : keys) {
    source += concat("(void)cts::values::kernel<", key, "u>;\n");
  }
  source += "}\n";
  const std::string include = "-I" SOURCE_DIR;
  Command flags = compiler.flags;
  flags.insert(flags.end(), {include + "/include", include + "/kernels", "-O0", "-emit-llvm",
                             "-Xclang", "-disable-llvm-passes", "-nogpulib"});
  if (compiler.release.cuda) flags.emplace_back("-DCTS_PLATFORM_NVIDIA");
  const Finished result = compiler.run(compiler.command(flags, Headers::runtime), source);
  INFO(result.errors);
  REQUIRE(result.status == 0);
  return IrModule(result.output);
}

std::map<KernelKey, IrFunction> read_kernels(const Compiler& compiler,
                                             std::span<const KernelKey> keys) {
  // clang's time grows with the square of a file's kernels.
  const std::size_t most_in_a_file = compiler.release.clang.first <= 15 ? 3000 : 1600;
  std::map<KernelKey, IrFunction> kernels;
  while (!keys.empty()) {
    const std::size_t count = std::min(keys.size(), most_in_a_file);
    const IrModule module = kernels_as_ir(compiler, keys.first(count));
    keys = keys.subspan(count);
    for (const auto& [symbol, function] : module.functions()) {
      if (!symbol.starts_with("_ZN3cts6values13atomic_kernelILm")) continue;
      kernels[std::stoull(std::string(between(symbol, "ILm", "E")))] = module.with_callees(symbol);
    }
  }
  return kernels;
}

// What the words of a case's name promise.
KernelSpec claim_of(const std::string& name, const KernelSpec& kernel) {
  const Words words = split(name, " ");
  KernelSpec claim{.api = kernel.api, .type = kernel.type};
  claim.weak = has(words, "weak");
  claim.is_volatile = has(words, "volatile");
  for (const Scope scope : all_scopes) {
    if (word_for(scope) == between(name, " scope=", " ")) claim.scope = scope;
  }
  for (const Order order : all_orders) {
    if (word_for(order) == between(name, " order=", " ")) claim.order = order;
    if (word_for(order) == between(name, " failure=", " ")) claim.failure_order = order;
  }
  return claim;
}

bool test_name_allows(const std::string& test, Scope scope) {
  constexpr std::string_view words[] = {
      "_SingleThread", "_Positive_Wavefront", "_Workgroup", "_Cluster", "_Agent", "_System"};
  return std::ranges::all_of(all_scopes, [&](Scope other) {
    return other == scope || !contains(test, words[static_cast<int>(other)]);
  });
}

// A stronger atomic would be right, yet would not test what the name says. For NVIDIA, clang 22
// gives them all the system's scope.
bool is_exactly(const KernelSpec& claim, const IrAtomic& atomic, bool cuda) {
  const auto in_ir = [](Order order) { return order == Order::consume ? Order::acquire : order; };
  return (cuda || atomic.scope == claim.scope) && atomic.order == in_ir(claim.order) &&
         atomic.failure_order == in_ir(claim.failure_order) && atomic.weak == claim.weak;
}

// Empty if there is nothing wrong.
std::string fault_of(const KernelSpec& claim, std::vector<IrAtomic> atomics, bool cuda) {
  const ApiInfo& api = info(claim.api);
  // The kernel also has barriers, and a load or store has the other as its partner.
  const std::string_view partner = api.operation == Operation::load ? "store" : "load";
  std::erase_if(atomics, [&](const IrAtomic& atomic) {
    return atomic.operation == "fence" || atomic.operation == "barrier" ||
           atomic.operation == partner;
  });
  for (const Violation& violation : check_call(claim, atomics)) {
    // The compiler and the headers answer for these, in the lowering tests.
    if (violation.rule != "operation" && violation.rule != "address-spaces") {
      return concat(violation.rule, ": ", violation.detail);
    }
  }
  for (const IrAtomic& atomic : atomics) {
    if (api.is_builtin() && !is_exactly(claim, atomic, cuda)) return atomic.text;
  }
  return {};
}

TEST_CASE("Every kernel has the scope and order that its names claim", "[own-kernels]") {
  std::vector<std::pair<std::string, Case>> cases;
  std::set<KernelKey> keys;
  // The quick level runs every kernel.
  for (const auto& test : values::testing::tests_at(Level::quick)) {
    for (const Case& each : test.cases) {
      cases.emplace_back(test.name, each);
      keys.insert(key_of(each.kernel));
    }
  }
  const Compiler compiler =
      compiler_under_test(build_toolchain(), build_toolchain().architectures.front(), 0);
  const auto kernels = read_kernels(compiler, std::vector(keys.begin(), keys.end()));
  REQUIRE(kernels.size() > 5000);

  for (const auto& [test, each] : cases) {
    const std::string name = parameters_of(each).name();
    const KernelSpec claim = claim_of(name, each.kernel);
    const auto kernel = kernels.find(key_of(each.kernel));
    std::string fault;
    if (!test_name_allows(test, claim.scope)) {
      fault = "the test's name has another scope";
    } else if (kernel == kernels.end()) {
      if (!reason_for_absence(each.kernel, compiler.release)) fault = "there is no such kernel";
    } else if (!kernel->second.callees.contains("__ockl_atomic_add_noret_f32")) {
      // That one is in the device library, which is not linked here.
      fault = fault_of(claim, kernel->second.atomics, compiler.release.cuda);
    }
    if (!fault.empty()) FAIL(test << ": " << name << ": " << fault);
  }
}

}  // namespace
}  // namespace cts::lowering
