// hip-atomics-cts-launch: runs and judges generated programs. See request.hpp.
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "cts/gpu/buffer.hpp"
#include "cts/gpu/module.hpp"
#include "cts/gpu/runtime.hpp"
#include "cts/runner/simulator.hpp"
#include "cts/runner/watchdog.hpp"
#include "request.hpp"

namespace cts::programs {
namespace {

Launch executed(Module& module, Launch launch) {
  static std::vector<Buffer> buffers;
  buffers.resize(std::max(buffers.size(), launch.arrays.size()));
  std::vector<void*> pointers(launch.arrays.size());
  std::vector<void*> arguments;
  for (std::size_t i = 0; i < pointers.size(); ++i) {
    const Array& array = launch.arrays[i];
    if (array.role == Array::Role::variable) {
      pointers[i] = module.variable(array.name);
    } else {
      buffers[i].reserve(array.bytes.size());
      pointers[i] = buffers[i].device_pointer();
      arguments.push_back(static_cast<void*>(&pointers[i]));
    }
    check(hipMemcpy(pointers[i], array.bytes.data(), array.bytes.size(), hipMemcpyHostToDevice),
          "hipMemcpy");
  }
  for (Scalar& scalar : launch.scalars) arguments.push_back(&scalar.value);
  module.launch(launch.kernel(), {launch.blocks, launch.threads, 1, 0}, arguments.data());
  check(hipDeviceSynchronize(), "hipDeviceSynchronize");
  for (std::size_t i = 0; i < pointers.size(); ++i) {
    std::vector<unsigned char>& bytes = launch.arrays[i].bytes;
    check(hipMemcpy(bytes.data(), pointers[i], bytes.size(), hipMemcpyDeviceToHost), "hipMemcpy");
  }
  return launch;
}

// Every program gets the same seed, so that one which runs alone or is shrunk keeps its data.
Outcome evaluate(Module& module, const Variant& variant, const Request& request) {
  const std::unique_lock has_simulator = take_simulator(request.seed);
  Random random(request.seed);
  Outcome outcome;
  std::uint64_t operations = 0;
  for (unsigned i = 0; i < request.scale.launches; ++i) {
    const Launch before = plan(variant, request.scale, random);
    outcome = judge(variant.program, before, executed(module, before));
    if (outcome.status == Outcome::Status::fail) return outcome;
    operations += outcome.operations;
  }
  return operations != 0 ? passed(operations) : outcome;
}

void report(Outcome outcome) {
  std::ranges::replace(outcome.message, '\n', ' ');
  std::cout << outcome_word << static_cast<int>(outcome.status) << ' '
            << static_cast<int>(outcome.kind) << ' ' << static_cast<int>(outcome.reason) << ' '
            << outcome.operations << ' ' << outcome.message << '\n'
            << std::flush;
}

// The suite tells of a crash, since it also has what the runtime printed.
void last_words(const Death& death) {
  if (death.outcome.status == Outcome::Status::error) {
    report(death.outcome);
  } else if (death.outcome.kind == FailureKind::hang) {
    report(failed(FailureKind::hang, "the kernel did not end"));
  } else {
    std::_Exit(128 + death.signal);
  }
  std::_Exit(0);
}

template <class Plain>
bool receive(Plain& value) {
  return !std::cin.read(reinterpret_cast<char*>(&value), sizeof value).fail();
}

int serve(const Request& request) {
  std::vector<Variant> variants;
  for (Variant variant; variants.size() < request.variants && receive(variant);) {
    variants.push_back(variant);
  }
  Module module(concat(std::cin.rdbuf()));
  check(hipSetDevice(request.device), "hipSetDevice");
  Buffer first;  // a runtime's first copy can take seconds
  first.reserve(sizeof request);
  check(hipMemcpy(first.device_pointer(), &request, sizeof request, hipMemcpyHostToDevice),
        "hipMemcpy");
  std::cout << ready_line << '\n' << std::flush;
  try {
    const Watchdog watchdog(last_words);
    for (const Variant& variant : variants) {
      Watchdog::expect_progress(request.seconds);
      report(evaluate(module, variant, request));
    }
  } catch (const DeviceError& error) {
    report(failed(FailureKind::hip_error, error.what()));  // which may have spoiled the device
  }
  return 0;
}

}  // namespace
}  // namespace cts::programs

int main(int argc, char** /*argv*/) {
  std::ios::sync_with_stdio(false);
  try {
    using namespace cts::programs;
    Request request{};
    if (argc == 1 && isatty(STDIN_FILENO) == 0 && receive(request)) return serve(request);
    std::cerr << "This is a part of hip-atomics-cts, which starts it for the [generated] tests.\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 2;
}
