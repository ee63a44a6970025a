// Takes "--arch ARCH [OPTION...] -- PROGRAM...", and only tells the program the architecture.
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

int main(int argc, char** argv) {
  char** const separator = std::find(argv, argv + argc, std::string_view("--"));
  if (separator < argv + 3 || separator + 1 >= argv + argc) return 2;
  setenv("HIPSIM_ARCH", argv[2], 1);
  execv(separator[1], separator + 1);
  return 2;
}
