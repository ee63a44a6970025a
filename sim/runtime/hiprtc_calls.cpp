// The one call of hipRTC that needs to know the device.
#include <dlfcn.h>

#include <algorithm>

#include "runtime/runtime.hpp"

using namespace hipsim;

namespace {

bool names_architecture(const char* option) {
  const std::string_view text = option != nullptr ? option : "";
  return text.starts_with("--offload-arch") || text.starts_with("--gpu-architecture");
}

// The function that a call from this address would reach without hipsim.
void* find_real_function(const char* name, const void* caller) {
  if (void* const next = dlsym(RTLD_NEXT, name)) return next;
  // The libraries of a plugin are not in the global scope.
  Dl_info plugin{};
  void* const handle =
      dladdr(caller, &plugin) != 0 ? dlopen(plugin.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  void* const function = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (function == nullptr) stop(Limit(join("cannot find the library that has ", name)));
  dlclose(handle);
  return function;
}

}  // namespace

// By default hipRTC compiles for the current device. It opens AMD's runtime by name to ask which
// that is, and so gets past hipsim. Its header is left out, since releases differ in a `const`.
extern "C" [[gnu::visibility("default")]] int hiprtcCompileProgram(void* program, int count,
                                                                   const char* const* options) {
  const auto compile = reinterpret_cast<decltype(&hiprtcCompileProgram)>(
      find_real_function("hiprtcCompileProgram", __builtin_return_address(0)));
  const bool malformed = count < 0 || (count > 0 && options == nullptr);
  if (malformed || std::any_of(options, options + count, names_architecture)) {
    return compile(program, count, options);
  }
  // Of the two spellings, this is the one that HIP 5.2 knows too.
  const std::string added = "--gpu-architecture=" + runtime().settings().target.id();
  std::vector<const char*> all(options, options + count);
  all.push_back(added.c_str());
  return compile(program, count + 1, all.data());
}
