#include "compiled_kernels.hpp"

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <tuple>

#include "cts/gpu/device.hpp"
#include "cts/gpu/kernel_registry.hpp"
#include "cts/runner/main.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

// Kernels that can share a file: their topic, headers, and whether they are for any memory.
using Group = std::tuple<std::string_view, Headers, bool>;

std::map<Group, std::set<KernelKey>> ordered;
std::map<std::pair<std::string, KernelKey>, Kernel> compiled;

// Without features, so that the code suits the GPU however it is set up.
const Compiler& compiler() {
  static const Compiler for_device = compiler_under_test(device().architecture);
  return for_device;
}

Command command_for(Headers headers, bool any_memory) {
  Command flags = compiler().flags;
  if (compiler().release.cuda) {
    flags.emplace_back("-DCTS_PLATFORM_NVIDIA");
    headers = std::max(headers, Headers::runtime);
  } else if (any_memory && compiler().has("attribute")) {  // which came with these flags
    flags.insert(flags.end(), {"-fatomic-fine-grained-memory", "-fatomic-remote-memory"});
  }
  if (headers == Headers::none) flags.emplace_back("-DCTS_WITHOUT_HEADERS");
  if (headers == Headers::half_types) flags.emplace_back("-DCTS_WITH_HALF_TYPES");
  return compiler().module_command(flags, headers);
}

std::string contents(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw BadInput("cannot read " + path);
  return concat(file.rdbuf());
}

// Never unloaded: the runtime may be gone before a destructor.
Module* module_in(const std::string& path) {
  static auto& modules = *new std::map<std::string, Module>;
  if (!modules.contains(path)) modules.try_emplace(path, contents(path));
  return &modules.at(path);
}

// `detail` is the symbol of a kernel that was built, and else the compiler's complaint.
Kernel kernel_from(std::string_view state, const std::string& detail, const std::string& path) {
  if (state == "built") return {.module = module_in(path), .symbol = detail};
  if (state == "absent") return {};
  if (state == "unusable") {
    return {.obstacle = skipped(Reason::headers_unusable,
                                "the compiler cannot use the installed headers or device "
                                "libraries, which wrappers need: " +
                                    detail)};
  }
  return {.obstacle = failed(FailureKind::compiler_crash,
                             concat("the compiler ", state == "crashed" ? "crashed" : "gave up",
                                    " on this kernel: ", detail))};
}

}  // namespace

void order_kernel(const KernelId& id) {
  if (compiled.contains({std::string(id.topic), id.key})) return;
  ordered[{id.topic, id.headers, id.any_memory}].insert(id.key);
}

void compile_ordered_kernels() {
  if (ordered.empty()) return;
  std::string request;
  std::size_t count = 0;
  for (const auto& [group, keys] : ordered) {
    const auto& [topic, headers, any_memory] = group;
    request += concat(topic, '\t');
    for (const KernelKey key : keys) request += concat(key, ' ');
    for (const std::string& word : command_for(headers, any_memory)) request += '\t' + word;
    request += '\n';
    count += keys.size();
  }
  ordered.clear();
  print_to_console(
      concat("compiling ", count, count == 1 ? " kernel" : " kernels", ", unless cached\n"));
  const std::filesystem::path data = data_directory();
  const Finished answer = run_process(
      {"/usr/bin/env", "python3", data / "scripts/lib/run.py", "run.kernel_modules", data},
      request);
  if (answer.status != 0) throw BadInput(std::string(trimmed(answer.errors)));
  for (const std::string_view line : split(answer.output, "\n")) {
    const Words fields = split(line, "\t");
    compiled[{std::string(fields.at(0)), std::stoull(std::string(fields.at(1)))}] =
        kernel_from(fields.at(2), std::string(fields.at(3)), std::string(fields.at(4)));
  }
}

const Kernel& compiled_kernel(const KernelId& id) {
  order_kernel(id);
  compile_ordered_kernels();
  return compiled.at({std::string(id.topic), id.key});
}

void* compiled_device_variable() {
  static Module* const module = [] {
    const Finished made = compiler().code_object(
        concat("__attribute__((device, used, aligned(256))) char device_variable[",
               device_variable_bytes, "];"),
        compiler().flags, Headers::none);
    if (made.status != 0) throw DeviceError("cannot compile a variable: " + made.complaint());
    return new Module(made.output);
  }();
  return module->variable("device_variable");
}

}  // namespace cts
