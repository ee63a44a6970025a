// Shared libraries that are opened only when a program needs them.
#pragma once

#include <dlfcn.h>

#include "basics.hpp"

namespace hipsim {

template <class Function>
Function* load_function(const char* library, const char* name) {
  void* const handle = dlopen(library, RTLD_LAZY);
  void* const function = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (function == nullptr) give_up("cannot load ", name, ": ", dlerror());
  return reinterpret_cast<Function*>(function);
}

}  // namespace hipsim
