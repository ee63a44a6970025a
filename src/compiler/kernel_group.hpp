// The kernels of one topic that take the same command, and what the compiler made of each.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "cts/cache.hpp"
#include "cts/compiler/kernel_modules.hpp"
#include "cts/compiler/narrow.hpp"

namespace cts {

// All that calls the compiler or writes the cache throws MachineError.
class KernelGroup {
 public:
  // For the kernels that are like `id` in all but their key. Calls the compiler, to find the cache.
  KernelGroup(const Compiler& compiler, const KernelId& id, const std::string& data_directory);

  // Equal for groups that share a cache.
  [[nodiscard]] const std::string& folder() const { return cache_.folder(); }

  // Locks the cache, so that one process compiles with all the cores and the others then find its
  // modules. Returns those of the keys that are not in it.
  std::vector<KernelKey> load(const std::set<KernelKey>& keys);

  // Several threads may do this at once.
  void build(Members keys);

  // Nothing unless it was loaded or built.
  [[nodiscard]] std::optional<CompiledKernel> find(KernelKey key) const;

 private:
  struct Entry {
    std::string state;         // built, absent, crashed, rejected, or unusable for want of headers
    std::string detail = "-";  // the symbol, or the compiler's complaint
    std::string module = "-";
  };

  [[nodiscard]] std::string cache_key() const;
  Finished compile(Members keys);
  void keep(Members keys, const std::function<Entry(KernelKey)>& entry_of);
  void keep_module(Members keys, const std::string& module);
  void keep_failure(Members keys, const Finished& failure, const char* unless_crashed);
  Finished without_kernels();

  const Compiler& compiler_;
  std::string topic_;
  Headers headers_;
  Command flags_;
  Cache cache_;
  std::mutex mutex_;  // for the two below
  std::map<KernelKey, Entry> entries_;
  std::optional<Finished> without_kernels_;
};

}  // namespace cts
