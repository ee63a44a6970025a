// The fat binaries, kernels and variables that a program registers as it starts.
#pragma once

#include <deque>
#include <list>
#include <map>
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

class Registry {
 public:
  // Both return null for an address that was not registered.
  const Function* find_function(const void* host_address, const Target& target);
  const Symbol* find_variable(const void* host_address) const;

  std::list<Module> modules;
  // Not indexed: a program may register thousands of kernels, and launch ten.
  std::deque<Symbol> kernels;
  std::deque<Symbol> variables;

 private:
  std::unordered_map<const void*, Function> launched_;
};

}  // namespace hipsim
