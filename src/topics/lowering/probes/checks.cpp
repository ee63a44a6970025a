#include "checks.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "cts/catalog/axes.hpp"
#include "cts/catalog/targets.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "probe_lists.hpp"
#include "sources.hpp"

namespace cts::lowering {
namespace {

// What changes the IR of an atomic on AMD GPUs.
struct Setting {
  std::string_view name;
  std::string_view flags = {};
  bool any_memory = false;  // such flags came to clang together with the attribute
  bool in_attribute = false;
};

constexpr std::string_view any_memory_flags = "-fatomic-fine-grained-memory -fatomic-remote-memory";
constexpr ReleaseNumber first_clang_with_fence_masks{19, 1};

constexpr Setting settings[] = {
    {"default"},
    {"unsafe-fp-atomics", "-munsafe-fp-atomics"},
    {"atomic-options",
     "-fatomic-fine-grained-memory -fatomic-remote-memory -fatomic-ignore-denormal-mode", true},
    {"atomic-attribute", "", true, true},
};

Command with_flags(Command flags, std::string_view more) {
  for (const std::string_view flag : split(more, " ")) flags.emplace_back(flag);
  return flags;
}

// Each mode gets its turn, whichever the build has chosen.
Command flags_for(const MemoryModel* model, const Compiler& compiler) {
  Command flags = compiler.flags;
  std::erase_if(flags, [](const std::string& flag) {
    return has({"-mcumode", "-mtgsplit", "-mwavefrontsize64"}, flag);
  });
  if (model == nullptr) return flags;
  flags = with_flags(flags, model->mode.flag);
  if (model->mode.attribute.empty() || compiler.release.clang.first < 23) return flags;
  return with_flags(flags,
                    concat("-Xclang -default-function-attr -Xclang ", model->mode.attribute));
}

void add_ir_checks(const Function& function, const Compiler& compiler, Level level,
                   std::vector<Check>& checks) {
  // AMDGPU's builtins stand for one instruction, whatever the options say of memory.
  const bool only_default = level == Level::quick || compiler.release.cuda || !function.is_api() ||
                            function.family == Family::amdgcn;
  for (const Setting& setting : std::span(settings).first(only_default ? 1 : std::size(settings))) {
    // The front end treats all spellings alike from the flags on.
    const bool is_spelling = function.is_api() && info(function.api).is_spelling();
    if (is_spelling && &setting != settings && !setting.in_attribute) continue;
    // The attribute does not reach into a function that is called under it.
    if (setting.in_attribute && function.family == Family::wrapper) continue;
    auto lists = ir_probes(function, level, compiler.has("cluster"));
    if (&setting == settings && level != Level::quick) {
      for (auto& calls : rare_ir_probes(function, compiler.has("cluster")))
        lists.push_back(std::move(calls));
    }
    for (std::vector<Probe>& calls : lists) {
      const KernelSpec& first = calls.front().access;
      const RunTime run_time = calls.front().run_time;
      Command flags = with_flags(compiler.flags, setting.flags);
      // Unoptimized, their IR can hold the code for every order and scope at once.
      const bool needs_folding = function.family == Family::wrapper ||
                                 run_time != RunTime::nothing || function.barrier != nullptr ||
                                 may_be_refused(first);
      if (needs_folding && !compiler.has("optimizes")) flags.emplace_back("-O1");
      Parameters parameters = parameters_of(function).add_word("stage", "ir");
      if (!function.is_api()) {
        add_parameters(parameters, first);
      } else {
        parameters.add("type", info(first.type).name).add_switch("volatile", first.is_volatile);
      }
      if (run_time != RunTime::nothing) {
        parameters.add("run-time", run_time == RunTime::order ? "order" : "scope");
      }
      parameters.add("flags", setting.name);
      // A wrapper may choose for itself what it assumes of the memory.
      for (Probe& call : calls) {
        call.access.any_memory = setting.any_memory && function.family != Family::wrapper;
      }
      checks.push_back({.parameters = std::move(parameters),
                        .probes = std::move(calls),
                        .flags = std::move(flags),
                        .in_attribute = setting.in_attribute});
      if (setting.any_memory && !compiler.has("attribute")) {
        checks.back().outcome =
            skipped(Reason::option_absent, "this clang has no -fatomic-* and no [[clang::atomic]]");
      }
      if (function.barrier != nullptr && compiler.release.cuda) {
        checks.back().outcome =
            skipped(Reason::no_rules,
                    "PTX's barriers order memory by themselves, so there is no fence to check");
      }
    }
  }
}

void add_code_checks(const Function& function, const Compiler& compiler, Level level,
                     bool target_was_named, std::vector<Check>& checks) {
  const std::string architecture = architecture_of(compiler.toolchain.architectures.front());
  std::vector<const MemoryModel*> models = audit::models_of(architecture);
  if (target_for(architecture).generation == Generation::ptx) models = {nullptr};
  const Parameters all_code = parameters_of(function).add_word("stage", "code");
  std::optional<Outcome> settled;
  const bool is_in_header = function.barrier != nullptr && !function.barrier->is_builtin();
  if ((function.family == Family::wrapper || is_in_header) && !compiler.has("optimizes")) {
    settled = skipped(
        Reason::unreadable_code,
        "without optimization a wrapper is a call, whose atomic cannot be told from others");
  }
  if (models.empty()) {
    // Whoever names a target wants its code checked, and must not take a skip for that.
    const std::string why = "the suite has no machine-code rules for " + architecture;
    settled = !target_was_named ? skipped(Reason::no_rules, why)
                                : failed(FailureKind::nothing_ran, why + ", which --target names");
  }
  if (settled) {
    return checks.push_back(
        {.parameters = all_code, .in_table = is_in_table(function), .outcome = settled});
  }
  for (const MemoryModel* model : models) {
    const Reach reach{
        .level = level,
        .is_ptx = model == nullptr,
        .is_default_mode = model == models.front(),
        .has_cluster_scope = compiler.has("cluster"),
        .has_shared_memory = model == nullptr || model->mode.has_shared_memory,
        .has_hip_builtins = compiler.has("__hip_atomic_load"),
        .has_fence_masks = compiler.release.clang >= first_clang_with_fence_masks,
        .has_split_barrier = model != nullptr && model->has_split_barrier,
        // Unoptimized code keeps one on the stack, where clang leaves it too little room.
        .has_fat_pointers = compiler.has("optimizes") &&
                            !reason_for_absence({.space = Space::buffer}, compiler.release),
        .is_limited_by_pcie =
            target_for(architecture).atomics.integer_over_pcie != Behaviour::works};
    // HIP's headers refuse waves of 64 where that is not the default.
    if (model != nullptr && model->mode.name == "wave64" && function.family == Family::wrapper)
      continue;
    const Command flags = flags_for(model, compiler);
    std::set<std::string> names;
    for (const Probe& probe : code_probes(function, reach)) {
      Parameters parameters = all_code;
      add_parameters(parameters, probe);
      parameters.add("mode", model != nullptr ? model->mode.name : "default");
      if (!names.insert(parameters.name()).second) continue;
      checks.push_back({.stage = Stage::machine_code,
                        .parameters = std::move(parameters),
                        .probes = {probe},
                        .flags = probe.access.any_memory && compiler.has("attribute")
                                     ? with_flags(flags, any_memory_flags)
                                     : flags,
                        .model = model,
                        .in_table = probe.in_table});
    }
  }
}

// A builtin that came to take this type only later would spoil its whole batch.
bool lacks_type(const Check& check, const Release& release) {
  const Function& function = *check.function;
  if (!function.is_api() || function.family > Family::sync || check.probes.empty()) {
    return false;
  }
  return reason_for_absence(plain_kernel(function.api, check.probes.front().access.type),
                            release) &&
         !reason_for_absence(plain_kernel(function.api, Type::u32), release);
}

// A wrapper's own probes find that out.
bool lacks(const Compiler& compiler, const Function& function) {
  // Some builtins of these names once took other arguments, or are named on targets without them.
  if (const BarrierInfo* const barrier = function.barrier) {
    return reason_for_absence(*barrier, compiler.release) ||
           (barrier->is_builtin() && !compiler.has(barrier->name));
  }
  const bool is_always_there = function.fence != nullptr ? function.fence->fence == Fence::gnu
                                                         : info(function.api).is_operator();
  if (function.family == Family::wrapper || is_always_there) return false;
  return !compiler.has(function.name) ||
         (compiler.release.cuda && !minimum_version(function.name, Type::u32).in_cuda);
}

}  // namespace

Parameters parameters_of(const Function& function) {
  Parameters parameters;
  if (function.barrier != nullptr) return parameters.function(*function.barrier);
  return function.fence != nullptr ? parameters.function(*function.fence)
                                   : parameters.function(function.api);
}

Headers Check::headers() const {
  if (function->family != Family::wrapper) return Headers::none;
  return types::halves.contains(probes.front().access.type) ? Headers::half_types
                                                            : Headers::runtime;
}

Outcome without_function(const Check& check, const Release& release) {
  const FenceInfo* const fence = check.function->fence;
  if (const BarrierInfo* const barrier = check.function->barrier) {
    return cts::without_function(reason_for_absence(*barrier, release));
  }
  if (!check.probes.empty() && check.probes.front().access.is_volatile &&
      may_be_refused(check.probes.front().access) &&
      !reason_for_absence(check.probes.front().access, release)) {
    return skipped(Reason::function_absent, "this compiler takes no volatile pointer here");
  }
  return cts::without_function(fence != nullptr
                                   ? reason_for_absence(*fence, release)
                                   : reason_for_absence(check.probes.front().access, release));
}

std::vector<Check> checks_of(const Function& function, const Compiler& compiler, Level level,
                             bool target_was_named) {
  std::vector<Check> checks;
  add_ir_checks(function, compiler, level, checks);
  const bool is_absent = lacks(compiler, function);
  if (is_absent) {
    checks.resize(1);
    checks[0].parameters = parameters_of(function).add_word("call", "every call");
    checks[0].in_table = is_in_table(function);
  } else {
    add_code_checks(function, compiler, level, target_was_named, checks);
  }
  for (Check& check : checks) {
    check.function = &function;
    check.parameters.add("target", compiler.toolchain.architectures.front());
    if (is_absent || lacks_type(check, compiler.release)) {
      check.outcome = without_function(check, compiler.release);
    }
  }
  return checks;
}

}  // namespace cts::lowering
