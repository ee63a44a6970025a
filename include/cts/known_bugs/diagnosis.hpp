// What a compiler's maintainer wants to know of a bug: the smallest IR, one command, the first pass
// that goes wrong, and the wrong instructions beside the right ones.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "cts/known_bugs/witness.hpp"

namespace cts {

// A compilation that goes wrong.
struct Specimen {
  DeviceCompiler compiler;
  std::string source;
  Input input;
  // Whether it still does with these flags added. A crash needs none.
  std::function<bool(const Command&)> shows = {};
  Command workaround = {};  // flags that give the right code
  std::string lost = {};    // an instruction that only the right code has, if that is the whole bug
};

inline constexpr std::string_view smallest_ir_file = "smallest.ll";

// What could not be found out is empty.
struct Diagnosis {
  std::string ir = {};
  bool is_reduced = false;  // by llvm-reduce
  std::string command = {};
  std::string crash = {};
  std::string pass = {};
  std::string pass_number = {};  // for -opt-bisect-limit, with the command's tool
  std::string comparison = {};   // the right instructions on the left, and the wrong on the right
};

// Writes the smallest IR into the folder. Throws MachineError.
Diagnosis diagnose(const Specimen& specimen, const std::filesystem::path& folder);

// A kernel with only one of this IR's releases and acquires left, whose cache operation the back
// end loses. Nothing if it keeps them all. Throws MachineError.
std::optional<Specimen> with_lost_order(const DeviceCompiler& compiler, const std::string& ir);

// The words of a crash's message that tell it from others, and that reducing its IR leaves alone.
std::string mark_of_crash(std::string_view message);

// Makes its folder too. Throws BadInput.
void write_text(const std::filesystem::path& path, std::string_view text);

}  // namespace cts
