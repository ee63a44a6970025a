// The hipsim command: checks the options, then becomes the program with the library preloaded.
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <iomanip>
#include <iostream>

#include "faults/fault.hpp"
#include "loader/library.hpp"
#include "settings.hpp"

namespace hipsim {
namespace {

constexpr std::string_view usage = R"(usage: hipsim [OPTION]... -- PROGRAM [ARGUMENT]...
       hipsim [--arch ARCH] --list-unsupported -- FILE...

Runs a HIP program without a GPU, by interpreting its AMDGPU machine code on the CPU.

  --arch ARCH           the GPU to simulate: gfx90a (default), gfx942, gfx950, gfx1030 to gfx1036,
                        gfx1100 to gfx1103, gfx1150 to gfx1153, gfx1200 or gfx1201, or the generic
                        target of one; features may follow: gfx90a:xnack+
  --runtime RUNTIME     own (default): hipsim's own HIP runtime; or rocm: AMD's HIP runtime and
                        ROCr, with hipsim as their GPU
  --devices N           how many GPUs to simulate (default 1)
  --compute-units N     how many compute units each GPU has (default 2)
  --hardware-queues N   how many queues a device's streams share (default 4, as in HIP)
  --fine-grained no     return coarse-grained memory when the program asks for fine-grained device
                        memory, as a Radeon may
  --seed N              the seed for the order in which waves are scheduled (default 1)
  --memory MODEL        sequential (default): every store is visible at once; or weak: model the
                        caches and queues that LLVM documents, so that a missing fence or too
                        narrow a scope gives wrong results
  --explain             with --memory weak, report stale loads with the stores that they
                        missed, and races in LDS
  --fault NAME          inject a fault, which makes the GPU wrong in one way
  --list-faults         print the faults' names and what they do
  --list-unsupported    run nothing, but list the instructions in programs, libraries or code
                        objects that hipsim lacks, and exit with 1 if there are any
  --max-instructions N  stop a kernel as hung after N wave instructions in which none of its waves
                        ended (default 200000000)
  --stats               at exit, print the interpreter's speed and how often the fault took effect

Manual: docs/hipsim.md
)";

std::filesystem::path find_library(const Settings& settings) {
#ifdef HIPSIM_USE_AVX2
  if (!__builtin_cpu_supports("avx2")) {
    give_up("this processor lacks AVX2; build with -DHIPSIM_USE_AVX2=OFF");
  }
#endif
  const auto prefix = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
  auto library = prefix / "lib" / (settings.rocm_runtime ? HIPSIM_ROCM_NAME : HIPSIM_LIBRARY_NAME);
  if (!exists(library)) give_up("cannot find ", library.string());
  return library;
}

void append_to_variable(const char* name, const std::string& entry) {
  const char* const before = std::getenv(name);
  setenv(name, (before != nullptr && *before != 0 ? join(before, ':', entry) : entry).c_str(), 1);
}

void preload(const std::filesystem::path& library) {
  const std::string path = library.string();
  if (path.find_first_of(":;") != std::string::npos) {
    give_up("the dynamic linker cannot load ", path, ": its path has a colon or a semicolon");
  }
  // LD_PRELOAD is split at spaces; the search path is not.
  const bool has_space = path.find(' ') != std::string::npos;
  if (has_space) append_to_variable("LD_LIBRARY_PATH", library.parent_path().string());
  append_to_variable("LD_PRELOAD", has_space ? library.filename().string() : path);
}

int launch(std::span<char*> arguments) {
  const auto separator = std::ranges::find(arguments, std::string_view("--"));
  std::vector<std::string> options(arguments.begin(), separator);
  if (std::ranges::count(options, "--help") + std::ranges::count(options, "-h") != 0) {
    std::cout << usage;
    return 0;
  }
  if (std::ranges::count(options, "--list-faults") != 0) {
    for (const Fault* const fault : faults()) {
      std::cout << std::left << std::setw(25) << fault->name << "  " << fault->description << '\n';
    }
    return 0;
  }
  const bool lists = std::erase(options, "--list-unsupported") != 0;
  export_settings(options);
  if (arguments.end() - separator < 2) give_up("no program follows '--' (see --help)");
  const Settings settings = import_settings();
  char** const program = &separator[1];
  if (lists) {
    const auto list =
        load_function<bool(char**)>(find_library({}).c_str(), "hipsim_list_unsupported");
    return list(program) ? 0 : 1;
  }
  if (settings.rocm_runtime) {
    // ROCr takes hipsim for a card on PCIe, which has no such memory unless this is set.
    setenv("HSA_FORCE_FINE_GRAIN_PCIE", settings.has_fine_grained_pool ? "1" : "0", 1);
    // hipMallocAsync's pool would map virtual memory, which ROCr cannot do for a software GPU.
    setenv("DEBUG_HIP_MEM_POOL_VMHEAP", "0", 1);
  }
  preload(find_library(settings));
  execvp(*program, program);
  give_up("cannot run ", *program, ": ", std::strerror(errno));
}

}  // namespace
}  // namespace hipsim

int main(int count, char** arguments) {
  try {
    return hipsim::launch({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::cerr << "hipsim: " << error.what() << '\n';
    return 2;
  }
}
