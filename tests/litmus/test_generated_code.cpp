// Compiles the litmus kernels to IR, and holds each test and control to its case's name.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <set>

#include "all_cases.hpp"
#include "cts/catalog/axes.hpp"
#include "cts/compiler/compiler.hpp"
#include "cts/text.hpp"
#include "topics/litmus/promises.hpp"
#include "topics/lowering/reading/ir.hpp"

namespace cts::litmus {
namespace {

using lowering::IrAtomic;
using lowering::IrModule;

// Unoptimized, so that each test is still a function of its own.
IrModule kernels_as_ir(const Compiler& compiler) {
  const std::string source = R"(#include "litmus/instantiate.hpp"
using namespace cts;
bool use() {
  return litmus::register_scopes<Space::shared, Scope::wavefront, Scope::workgroup, Scope::agent>() &&
         litmus::register_scopes<Space::global, Scope::wavefront, Scope::workgroup, Scope::cluster,
                                 Scope::agent, Scope::system>();
})";
  const std::string root = SOURCE_DIR;
  Command flags = compiler.flags;
  flags.insert(flags.end(), {"-I" + root + "/include", "-I" + root + "/kernels", "-O0",
                             "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-nogpulib"});
  const Finished result = compiler.run(compiler.command(flags, Headers::runtime), source);
  INFO(result.errors);
  REQUIRE(result.status == 0);
  return IrModule(result.output);
}

std::string symbol_of(const Spec& spec) {
  return concat("_ZN3cts6litmus4playILj", key_of(spec), "EEEjRKNS0_8InstanceEj");
}

std::string word_of(const std::string& name, const std::string& axis) {
  const std::size_t start = name.find(axis + '=') + axis.size() + 1;
  return name.substr(start, name.find(' ', start) - start);
}

// What a function and its callees ask for, in the words of case names.
struct Asked {
  std::set<std::string> scopes;
  std::set<std::string> orders;  // but relaxed, each with "fence" or "access"
  std::set<std::string> threadfences;

  void add(const IrModule& module, const std::string& symbol) {
    for (const std::string name :
         {"__threadfence", "__threadfence_block", "__threadfence_system"}) {
      // The lowering checks answer for what is in these.
      if (symbol.ends_with(concat(name.size(), name, 'v'))) return void(threadfences.insert(name));
    }
    const auto function = module.functions().find(symbol);
    if (function == module.functions().end()) return;
    for (const IrAtomic& atomic : function->second.atomics) {
      scopes.emplace(atomic.scope ? word_for(*atomic.scope) : "unknown");
      if (atomic.order == Order::relaxed) continue;
      orders.insert(
          concat(word_for(atomic.order), atomic.operation == "fence" ? " fence" : " access"));
    }
    for (const std::string& callee : function->second.callees) add(module, callee);
  }
};

Asked claimed_by(const std::string& name) {
  const bool chain = name.starts_with("scope-chain");
  const std::string primitive = word_of(name, "through");
  const std::string order = word_of(name, "order");
  const std::string kind = primitive.ends_with("fence") ? " fence" : " access";
  Asked claim{{word_of(name, "scope")}, {}, {}};
  if (chain) claim.scopes.insert("workgroup");
  if (primitive.starts_with("__threadfence")) {
    claim.threadfences.insert(primitive);
    if (chain) claim.threadfences.insert("__threadfence_block");
  } else if (order == "release-acquire") {
    claim.orders = {"release" + kind, "acquire" + kind};
  } else if (order != "relaxed") {
    claim.orders = {order + kind};
  }
  return claim;
}

TEST_CASE("Every litmus test has the scope and order in its name, and its control no order") {
  const Compiler compiler =
      compiler_under_test(build_toolchain(), build_toolchain().architectures.front(), 0);
  const IrModule module = kernels_as_ir(compiler);
  for (const Case& each : all_cases()) {
    const std::string name = parameters_of(each).name();
    INFO(name);
    if (!module.functions().contains(symbol_of(each.spec))) {
      REQUIRE(reason_for_absence(each.spec, compiler.release));
      continue;
    }
    const Asked claim = claimed_by(name);
    Asked test;
    test.add(module, symbol_of(each.spec));
    REQUIRE(test.scopes == claim.scopes);
    REQUIRE(test.orders == claim.orders);
    REQUIRE(test.threadfences == claim.threadfences);
    Asked control;
    control.add(module, symbol_of(control_of(each.spec)));
    REQUIRE(control.scopes == claim.scopes);
    REQUIRE((control.orders.empty() && control.threadfences.empty()));
  }
}

}  // namespace
}  // namespace cts::litmus
