// Takes "--arch ARCH --devices N -- PROGRAM...", and only tells the program the architecture.
#include <unistd.h>

#include <cstdlib>

int main(int argc, char** argv) {
  if (argc < 7) return 2;
  setenv("HIPSIM_ARCH", argv[2], 1);
  execv(argv[6], argv + 6);
  return 2;
}
