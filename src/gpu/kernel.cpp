#include "cts/gpu/kernel.hpp"

#include <fstream>

#include "built_in_kernels.hpp"
#include "cts/cache.hpp"
#include "cts/gpu/kernel_registry.hpp"
#include "cts/gpu/runtime.hpp"
#include "cts/runner/main.hpp"

namespace cts {
namespace {

// Without features, so that the code suits the GPU however it is set up.
const Compiler& compiler_of(const Setup& setup) {
  return compiler_for(setup, setup.device().architecture);
}

bool can_compile_again(const Setup& setup) {
  return !setup.release.cuda && !without_compiler(setup) &&
         compiler_of(setup).toolchain.compiler_version == setup.toolchain.compiler_version;
}

std::string contents(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw MachineError("cannot read " + path);
  return concat(file.rdbuf());
}

Kernel built_in(const KernelId& id) {
  if (!has_kernels(id.topic)) {
    throw BadInput(
        "this build has no kernels of its own. Name a clang with --compiler, or build "
        "with CTS_BUILD_KERNELS on");
  }
#ifdef CTS_WITHOUT_HALF_HEADERS
  if (id.headers == Headers::half_types) {
    return {.obstacle = skipped(Reason::headers_unusable,
                                "the compiler cannot compile the headers of 16-bit floats")};
  }
#endif
  const KernelEntry& entry = registered_kernel(id.topic, id.key);
  if (entry.state != KernelEntry::State::crashed_compiler) return {.built_in = entry.function};
  return {.obstacle = failed(FailureKind::compiler_crash,
                             concat("the compiler crashed on this kernel: ", entry.crash))};
}

}  // namespace

KernelId kernel_id(std::string_view topic, const KernelSpec& spec) {
  const bool needs_no_flags =
      build_toolchain().wrappers_take_any_memory && promises_any_memory(spec.api, spec.type);
  KernelId id{topic, key_of(spec), Headers::none, spec.any_memory && !needs_no_flags};
  if (!info(spec.api).is_builtin()) id.headers = Headers::runtime;
  if (types::halves.contains(spec.type)) id.headers = Headers::half_types;
  return id;
}

std::optional<Specimen> specimen_of(const Setup& setup, const KernelId& id) {
  if (!can_compile_again(setup)) return std::nullopt;
  const Compiler& compiler = compiler_of(setup);
  const auto [text, flags, headers] = source_of_kernels(compiler, {id}, data_directory());
  return Specimen{
      {compiler.toolchain.compiler_path, flags, setup.device().architecture, compiler.run},
      text,
      headers == Headers::none ? Input::source : Input::source_with_headers};
}

Outcome Kernel::instead(const std::optional<std::string>& absence) const {
  return obstacle ? *obstacle : without_function(absence);
}

void Kernels::compile(const Setup& setup, const std::set<KernelId>& ids,
                      const CompileProgress& progress) {
  const std::scoped_lock lock(mutex_);
  try {
    compiled_.merge(compile_kernels(compiler_of(setup), ids, data_directory(), progress));
  } catch (const MachineError& error) {
    for (const KernelId& id : ids) compiled_[id].trouble = error.what();
  }
}

Kernel Kernels::find(const Setup& setup, const KernelId& id) {
  const std::scoped_lock lock(mutex_);
  if (!setup.options.replaces_kernels()) return built_in(id);
  if (!compiled_.contains(id)) compile(setup, {id}, [](std::size_t, std::size_t) {});
  const auto& [path, symbol, obstacle, trouble] = compiled_.at(id);
  if (!trouble.empty()) throw MachineError(trouble);
  if (path.empty()) return {.obstacle = obstacle};
  if (!modules_.contains(path)) modules_.try_emplace(path, contents(path));
  return {.module = &modules_.at(path), .symbol = symbol};
}

Kernel Kernels::make_repaired(const Setup& setup, const DeviceSource& source,
                              const std::function<std::string(std::string_view)>& symbol_in,
                              const std::vector<std::string>& names) {
  std::vector<Repair> repairs;
  repairs.reserve(names.size());
  for (const std::string& name : names) repairs.push_back(repair_named(name));
  Stages stages(compiler_of(setup));
  const Finished before = stages.assembly(source, {});
  const Finished after = stages.assembly(source, repairs);
  const Finished image = stages.assembled(after);
  if (image.status != 0) return {.obstacle = skipped(Reason::no_compiler, {})};
  if (code_of(before.output, "") == code_of(after.output, "")) {
    return {.obstacle = failed(FailureKind::nothing_ran, "there is nothing to repair")};
  }
  return {.module = &modules_.try_emplace(digest_of(image.output), image.output).first->second,
          .symbol = symbol_in(image.output)};
}

Kernel Kernels::repaired(const Setup& setup, const KernelId& id,
                         const std::vector<std::string>& repairs) {
  const std::scoped_lock lock(mutex_);
  const std::pair key(id, repairs);
  if (repaired_.contains(key)) return repaired_.at(key);
  if (!can_compile_again(setup)) return {.obstacle = skipped(Reason::no_compiler, {})};
  const auto symbol_in = [&](std::string_view image) { return symbol_of_kernel(image, id.key); };
  const DeviceSource source = source_of_kernels(compiler_of(setup), {id}, data_directory());
  return repaired_[key] = make_repaired(setup, source, symbol_in, repairs);
}

Kernel Kernels::repaired(const Setup& setup, const DeviceSource& source, const std::string& symbol,
                         const std::vector<std::string>& repairs) {
  const std::scoped_lock lock(mutex_);
  if (setup.release.cuda) return {.obstacle = skipped(Reason::no_compiler, {})};
  return make_repaired(setup, source, [&](std::string_view /*image*/) { return symbol; }, repairs);
}

void* Kernels::variable(const Setup& setup) {
  if (!setup.options.replaces_kernels()) {
    void* pointer = nullptr;
    check(hipGetSymbolAddress(&pointer, device_variable_symbol()), "hipGetSymbolAddress");
    return pointer;
  }
  const std::scoped_lock lock(mutex_);
  if (!variable_) {
    const Compiler& compiler = compiler_of(setup);
    const Finished made = compiler.code_object(
        concat("__attribute__((device, used, aligned(256))) char device_variable[",
               device_variable_bytes, "];"),
        compiler.flags, Headers::none);
    if (made.status != 0) throw MachineError("cannot compile a variable: " + made.complaint());
    variable_.emplace(made.output);
  }
  return variable_->variable("device_variable");
}

}  // namespace cts
