// The code that ROCr has loaded, found by the address that a dispatch packet gives.
#pragma once

#include <list>
#include <map>
#include <optional>

#include "machine/program.hpp"

namespace hipsim::rocm {

struct LoadedKernel {
  Kernel kernel;
  Program* program;
  // A copy, a fill or the like, which is part of the runtime and not of the program.
  bool is_runtimes;
};

class Executables {
 public:
  // Copies the file. It replaces whatever was loaded at those addresses before.
  void add(Bytes file, u64 base);
  const LoadedKernel& find(u64 descriptor_address, Hardware& hardware);

 private:
  struct Executable {
    Executable(Bytes bytes, u64 base, bool bare)
        : file(bytes),
          object(bare ? CodeObject::of_bare_code(file) : CodeObject(file)),
          program(object, base) {}

    std::string file;
    CodeObject object;
    Program program;
    std::map<u64, LoadedKernel> kernels;
  };

  Executable& place(Bytes file, u64 base, bool bare);

  // Kept for good: messages about earlier stores point into them.
  std::list<Executable> all_;
  std::map<u64, Executable*> by_end_;
};

}  // namespace hipsim::rocm
