#include "cts/runner/main.hpp"

#include "cts/gpu/machine.hpp"
#include "cts/reproducer/write.hpp"

int main(int argc, char** argv) {
  cts::HipMachine machine;
  return cts::run_main(argc, argv, machine,
                       [](const cts::CaseResult& failure, const cts::Setup& setup) {
                         return cts::write_reproducer(failure, setup, cts::specimen_of);
                       });
}
