#include "checks.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "../device/availability.hpp"
#include "cts/case_words.hpp"
#include "cts/device.hpp"
#include "cts/text.hpp"
#include "probe_lists.hpp"
#include "words.hpp"

namespace cts::lowering {
namespace {

// What changes the IR of an atomic on AMD GPUs.
struct Setting {
  std::string_view name;
  std::string_view flags = {};
  bool any_memory = false;  // such flags came to clang together with the attribute
  bool in_attribute = false;
};

constexpr Setting settings[] = {
    {"default"},
    {"unsafe-fp-atomics", "-munsafe-fp-atomics"},
    {"atomic-options",
     "-fatomic-fine-grained-memory -fatomic-remote-memory -fatomic-ignore-denormal-mode", true},
    {"atomic-attribute", "", true, true},
};

constexpr ReleaseNumber scoped_fence_arrival{20, 1};
constexpr unsigned first_sm_with_scopes = 70;

Command with_flags(Command flags, std::string_view more) {
  for (const std::string_view flag : split(more, " ")) flags.emplace_back(flag);
  return flags;
}

// Each mode gets its turn, whichever the build has chosen.
Command without_modes(Command flags) {
  std::erase_if(flags, [](const std::string& flag) {
    return has({"-mcumode", "-mtgsplit", "-mwavefrontsize64"}, flag);
  });
  return flags;
}

void add_ir_checks(const Function& function, const Compiler& compiler, Level level,
                   std::vector<Check>& checks) {
  const bool only_default =
      level == Level::quick || compiler.release.cuda || function.fence != nullptr;
  for (const Setting& setting : std::span(settings).first(only_default ? 1 : std::size(settings))) {
    // The attribute does not reach into a function that is called under it.
    if (setting.in_attribute && function.family == Family::wrapper) continue;
    Command flags = with_flags(compiler.flags, setting.flags);
    // Unoptimized, a wrapper's IR can hold the code for every order and scope at once.
    if (function.family == Family::wrapper && !compiler.has("optimizes")) flags.emplace_back("-O1");
    for (std::vector<Probe>& calls : ir_probes(function, level, compiler.has("cluster"))) {
      const KernelSpec& first = calls.front().access;
      const std::string what =
          function.fence != nullptr ? name_of_call(first) : concat("type=", info(first.type).name);
      // A wrapper may choose for itself what it assumes of the memory.
      for (Probe& call : calls) {
        call.access.any_memory = setting.any_memory && function.family != Family::wrapper;
      }
      checks.push_back({.name = concat("ir ", what, " flags=", setting.name),
                        .probes = std::move(calls),
                        .flags = flags,
                        .in_attribute = setting.in_attribute});
      if (setting.any_memory && !compiler.has("attribute")) {
        checks.back().outcome = skipped("this clang has no -fatomic-* and no [[clang::atomic]]");
      }
    }
  }
}

void add_code_checks(const Function& function, const Compiler& compiler, Level level,
                     std::vector<Check>& checks) {
  const std::string architecture = architecture_of(compiler.toolchain.architectures.front());
  std::vector<const MemoryModel*> models = models_of(architecture);
  if (leading_number(between(architecture, "sm_", "")) >= first_sm_with_scopes) models = {nullptr};
  std::string obstacle;
  if (models.empty()) obstacle = "the suite has no machine-code rules for " + architecture;
  if (function.family == Family::wrapper && !compiler.has("optimizes")) {
    obstacle = "without optimization a wrapper is a call, and the machine-code rules follow none";
  }
  if (!obstacle.empty()) return checks.push_back({.name = "code", .outcome = skipped(obstacle)});
  for (const MemoryModel* model : models) {
    const Reach reach{.level = level,
                      .is_ptx = model == nullptr,
                      .is_default_mode = model == models.front(),
                      .has_cluster_scope = compiler.has("cluster"),
                      .has_shared_memory = model == nullptr || model->mode.has_shared_memory,
                      .has_hip_builtins = compiler.has("__hip_atomic_load")};
    // HIP's headers refuse waves of 64 where that is not the default.
    if (model != nullptr && model->mode.name == "wave64" && function.family == Family::wrapper)
      continue;
    const Command flags =
        with_flags(without_modes(compiler.flags), model != nullptr ? model->mode.flag : "");
    const std::string mode = concat(" mode=", model != nullptr ? model->mode.name : "default");
    std::set<std::string> names;
    for (const Probe& probe : code_probes(function, reach)) {
      const std::string name = "code " + name_of(probe) + mode;
      if (!names.insert(name).second) continue;
      checks.push_back({.stage = Stage::machine_code,
                        .name = name,
                        .probes = {probe},
                        .flags = flags,
                        .model = model});
    }
  }
}

}  // namespace

Headers Check::headers() const {
  if (function->family != Family::wrapper) return Headers::none;
  return types::halves.contains(probes.front().access.type) ? Headers::half_types
                                                            : Headers::runtime;
}

const std::vector<Function>& functions() {
  static const std::vector<Function> all = [] {
    std::vector<Function> list;
    list.reserve(api_count + std::size(fences));
    for (std::size_t i = 0; i < api_count; ++i) {
      list.push_back({api_table[i].name, std::min(api_table[i].family, Family::wrapper), Api(i)});
    }
    for (const Fence& fence : fences) list.push_back({fence.name, fence.family, {}, &fence});
    return list;
  }();
  return all;
}

Outcome without_function(const Check& check, const Release& release) {
  std::optional<std::string> excuse;
  if (check.function->fence == nullptr) {
    excuse = excuse_for_absence(check.probes.front().access, release);
  } else if (check.function->family == Family::builtin && release.cuda) {
    excuse = "this builtin is for AMD GPUs";
  } else if (check.function->family == Family::scoped && release.clang < scoped_fence_arrival) {
    excuse = "this builtin came with clang 20";
  }
  return without_kernel(KernelEntry::State::absent, excuse);
}

std::vector<Check> checks_of(const Function& function, const Compiler& compiler, Level level) {
  std::vector<Check> checks;
  add_ir_checks(function, compiler, level, checks);
  const bool is_absent = function.family != Family::wrapper &&
                         (!compiler.has(function.name) ||
                          (compiler.release.cuda && contains(function.name, "amdgcn")));
  if (is_absent) {
    checks.resize(1);
    checks[0].name = "every call";
  } else {
    add_code_checks(function, compiler, level, checks);
  }
  for (Check& check : checks) {
    check.function = &function;
    check.name += " target=" + compiler.toolchain.architectures.front();
    if (is_absent) check.outcome = without_function(check, compiler.release);
  }
  return checks;
}

}  // namespace cts::lowering
