// The fat binaries, kernels and variables that a program registers as it starts, and the modules
// that it loads later.
#pragma once

#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "machine/program.hpp"

namespace hipsim {

// One fat binary. Nothing in it is read until one of its kernels or variables is used.
class Module {
 public:
  explicit Module(const char* bundle) : bundle_(bundle) {}

  CodeObject& object(const Target& target);
  Program& program(Hardware& hardware, int device);

 private:
  const char* bundle_;
  std::string decompressed_;
  std::optional<CodeObject> object_;
  std::map<int, Program> programs_;
};

// What the host names by the address of a stub or of a shadow variable.
struct Symbol {
  const void* host_address;
  Module* module;
  const char* name;
};

struct Function {
  Module* module;
  Kernel kernel;
};

// One code object on one device, from hipModuleLoadData.
struct LoadedModule {
  LoadedModule(std::string code, Memory& memory, int owner)
      : file(std::move(code)), object(file), program(object, memory, owner), device(owner) {}

  std::string file;
  CodeObject object;
  Program program;
  int device;
  // The handles that have been given out, by name.
  std::map<std::string, void*> functions;
};

struct LoadedFunction {
  LoadedModule* module;
  Kernel kernel;
};

// Owns objects. No handle is given out twice, so that a stale one is always noticed.
template <class T>
class Handles {
 public:
  void* add(std::unique_ptr<T> object) {
    return objects_.emplace(reinterpret_cast<void*>(++count_), std::move(object)).first->first;
  }
  T* find(void* handle) const {
    const auto found = objects_.find(handle);
    return found != objects_.end() ? found->second.get() : nullptr;
  }
  void remove(void* handle) { objects_.erase(handle); }

 private:
  u64 count_ = 0;
  std::unordered_map<void*, std::unique_ptr<T>> objects_;
};

class Registry {
 public:
  // Both return null for an address that was not registered.
  const Function* find_function(const void* host_address, const Target& target);
  const Symbol* find_variable(const void* host_address) const;

  std::list<Module> modules;
  // Not indexed: a program may register thousands of kernels, and launch ten.
  std::deque<Symbol> kernels;
  std::deque<Symbol> variables;
  Handles<LoadedModule> loaded;
  Handles<LoadedFunction> loaded_functions;

 private:
  std::unordered_map<const void*, Function> launched_;
};

}  // namespace hipsim
