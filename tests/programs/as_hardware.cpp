// Preloaded before hipsim, this makes it pass for a GPU. It adds each generated kernel that is
// about to be launched to the file that $LAUNCHED names.
#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <fstream>

namespace {

// In every release, a device's properties start with its name.
int renamed(const char* function, char* properties, int device) {
  const int error =
      reinterpret_cast<int (*)(char*, int)>(dlsym(RTLD_NEXT, function))(properties, device);
  std::memcpy(properties, "Radeon", sizeof "Radeon");
  return error;
}

}  // namespace

extern "C" {

int hipGetDeviceProperties(char* properties, int device) {
  return renamed(__func__, properties, device);
}

int hipGetDevicePropertiesR0600(char* properties, int device) {
  return renamed(__func__, properties, device);
}

int hipModuleGetFunction(void* function, void* module, const char* name) {
  std::ofstream(std::getenv("LAUNCHED"), std::ios::app) << name << '\n';
  return reinterpret_cast<int (*)(void*, void*, const char*)>(dlsym(RTLD_NEXT, __func__))(
      function, module, name);
}
}
