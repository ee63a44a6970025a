#include "kernel_group.hpp"

#include <algorithm>

#include "crash_search.hpp"
#include "cts/commands.hpp"
#include "cts/compiler/kernel_symbols.hpp"
#include "cts/errors.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

Headers headers_for(const Compiler& compiler, const KernelId& id) {
  return compiler.release.cuda ? std::max(id.headers, Headers::runtime) : id.headers;
}

// The last two are the paths of the tree.
Command flags_for(const Compiler& compiler, const KernelId& id, const std::string& data_directory) {
  Command flags = compiler.flags;
  if (compiler.release.cuda) flags.emplace_back("-DCTS_PLATFORM_NVIDIA");
  if (id.any_memory) flags = with(flags, compiler.flags_for_any_memory());
  const Headers headers = headers_for(compiler, id);
  if (headers == Headers::none) flags.emplace_back("-DCTS_WITHOUT_HEADERS");
  if (headers == Headers::half_types) flags.emplace_back("-DCTS_WITH_HALF_TYPES");
  return with(flags, {"-I" + data_directory + "/include", "-I" + data_directory + "/kernels"});
}

// Without keys, a kernel that needs the device libraries where the headers do.
std::string source_for(std::string_view topic, Members keys) {
  const std::string text =
      concat("#include <common/libstdcxx.hpp>\n#include <", topic, "/kernel.hpp>\n");
  if (keys.empty()) {
    return text + "__global__ void empty(unsigned* size) { size[threadIdx.x] = blockDim.x; }\n";
  }
  std::string list;
  for (const KernelKey key : keys) list += concat(list.empty() ? "" : ", ", key, "UL");
  return concat(text, "void use() { cts::", topic, "::register_keys<", list, ">(\"\"); }\n");
}

// The names of a kernel's parameters and resources start with its own.
std::map<KernelKey, std::string_view> shortest_symbols(std::string_view module) {
  std::map<KernelKey, std::string_view> shortest;
  for (const auto& [key, symbol] : kernel_symbols_in(module)) {
    if (!shortest.contains(key) || symbol.size() < shortest[key].size()) shortest[key] = symbol;
  }
  return shortest;
}

}  // namespace

DeviceSource source_of_kernels(const Compiler& compiler, const std::vector<KernelId>& ids,
                               const std::string& data_directory) {
  std::vector<KernelKey> keys(ids.size());
  std::ranges::transform(ids, keys.begin(), &KernelId::key);
  const KernelId& id = ids.front();
  return {source_for(id.topic, keys), flags_for(compiler, id, data_directory),
          headers_for(compiler, id)};
}

std::string symbol_of_kernel(std::string_view module, KernelKey key) {
  return std::string(shortest_symbols(module)[key]);
}

KernelGroup::KernelGroup(const Compiler& compiler, const KernelId& id,
                         const std::string& data_directory)
    : compiler_(compiler),
      topic_(id.topic),
      headers_(headers_for(compiler, id)),
      flags_(flags_for(compiler, id, data_directory)),
      cache_(cache_folder("kernels", cache_key()), "CTS_TOOLS_DIR") {}

std::string KernelGroup::cache_key() const {
  // Without the two paths of the tree, so that trees with the same sources share their modules.
  const Command anywhere = compiler_.module_command({flags_.begin(), flags_.end() - 2}, headers_);
  const Command here = compiler_.module_command(flags_, headers_);
  return digest_of(identity_of(compiler_.run, with(anywhere, {"-o", "-", "-"})) + topic_ +
                   compiler_.run(with(here, {"-E", "-P", "-"}), source_for(topic_, {})).output);
}

std::vector<KernelKey> KernelGroup::load(const std::set<KernelKey>& keys) {
  cache_.lock();
  std::map<std::string, bool> is_intact = {{"-", true}};
  for (const std::string& index : cache_.read_all(".index")) {
    for (const std::string_view line : split(index, "\n")) {
      const Words fields = split(line, "\t");
      const KernelKey key = std::stoull(std::string(fields.at(0)));
      if (!keys.contains(key)) continue;
      const Entry entry{std::string(fields.at(1)), std::string(fields.at(2)),
                        std::string(fields.at(3))};
      if (!is_intact.contains(entry.module)) {
        is_intact[entry.module] = cache_.read(entry.module).has_value();
      }
      if (is_intact[entry.module]) entries_.emplace(key, entry);
    }
  }
  std::vector<KernelKey> missing(keys.begin(), keys.end());
  std::erase_if(missing, [&](KernelKey key) { return entries_.contains(key); });
  return missing;
}

void KernelGroup::build(Members keys) {
  Finished result = compile(keys);
  if (result.status == 0) return;
  // What fails even without a kernel is not for any of them to answer for.
  if (const Finished empty = without_kernels(); empty.status != 0) {
    if (headers_ != Headers::none || empty.crashed()) return keep_failure(keys, empty, "unusable");
    throw MachineError(
        concat(compiler_.toolchain.compiler_path, " cannot compile the kernels: ", empty.cause()));
  }
  std::vector<KernelKey> rest(keys.begin(), keys.end());
  if (keys.size() > 1) {
    const Command command = with(compiler_.module_command(flags_, headers_), {"-"});
    for (const auto& [key, failure] :
         crashing_kernels(compiler_.run, command, source_for(topic_, keys))) {
      keep_failure({&key, 1}, failure, "rejected");
      std::erase(rest, key);
    }
    if (rest.empty()) return;
    if (rest.size() < keys.size()) result = compile(rest);
  }
  // That search covers neither the front end nor the linker.
  const auto settle = [&](Members members, const Finished& finished) {
    if (finished.status != 0 && members.size() == 1) keep_failure(members, finished, "rejected");
  };
  narrow(rest, result, {mark_of, [&](Members some) { return compile(some); }, settle, rest.size()});
}

std::optional<CompiledKernel> KernelGroup::find(KernelKey key) const {
  if (!entries_.contains(key)) return std::nullopt;
  const auto& [state, detail, module] = entries_.at(key);
  if (state == "built") return {{.module = cache_.path_of(module), .symbol = detail}};
  if (state == "absent") return CompiledKernel{};
  if (state == "unusable") {
    return {{.obstacle = skipped(Reason::headers_unusable,
                                 "the compiler cannot use the installed headers or device "
                                 "libraries, which wrappers need: " +
                                     detail)}};
  }
  return {{.obstacle = failed(FailureKind::compiler_crash,
                              concat("the compiler ", state == "crashed" ? "crashed" : "gave up",
                                     " on this kernel: ", detail))}};
}

Finished KernelGroup::compile(Members keys) {
  Finished result = compiler_.code_object(source_for(topic_, keys), flags_, headers_);
  if (result.status == 0) keep_module(keys, result.output);
  return result;
}

Finished KernelGroup::without_kernels() {
  const std::scoped_lock lock(mutex_);
  if (!without_kernels_)
    without_kernels_ = compiler_.code_object(source_for(topic_, {}), flags_, headers_);
  return *without_kernels_;
}

void KernelGroup::keep(Members keys, const std::function<Entry(KernelKey)>& entry_of) {
  std::map<KernelKey, Entry> entries;
  std::string index;
  for (const KernelKey key : keys) {
    const Entry& entry = entries[key] = entry_of(key);
    index += concat(key, '\t', entry.state, '\t', entry.detail, '\t', entry.module, '\n');
  }
  cache_.add(index, ".index");
  const std::scoped_lock lock(mutex_);
  entries_.merge(entries);
}

void KernelGroup::keep_module(Members keys, const std::string& module) {
  std::map<KernelKey, std::string_view> shortest = shortest_symbols(module);
  const std::string name = cache_.add(module, ".co");
  keep(keys, [&](KernelKey key) {
    return shortest.contains(key) ? Entry{"built", std::string(shortest[key]), name}
                                  : Entry{"absent"};
  });
}

void KernelGroup::keep_failure(Members keys, const Finished& failure, const char* unless_crashed) {
  const Entry entry{failure.crashed() ? "crashed" : unless_crashed, failure.cause()};
  keep(keys, [&](KernelKey /*key*/) -> const Entry& { return entry; });
}

}  // namespace cts
