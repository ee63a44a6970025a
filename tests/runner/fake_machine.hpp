// A machine without a runtime, for suites that test the runner and the scripts.
#pragma once

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <thread>

#include "cts/runner/case.hpp"
#include "cts/runner/main.hpp"

namespace cts {

inline std::string variable(const char* name, const std::string& otherwise = "") {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

// Remembers where it was opened, as a stream does.
class Gpu {
 public:
  int index;
  std::thread::id thread = std::this_thread::get_id();
};

class FakeMachine : public Machine {
 public:
  static inline std::atomic<bool> spoiled = false;

  explicit FakeMachine(Device (*open)(const Options&)) : open_(open) {}

  Device open_device(const Options& options) override { return open_(options); }

  // While the file that WEDGED names exists, the GPU does nothing.
  void try_device(const Device& /*device*/) override {
    if (std::filesystem::exists(variable("WEDGED"))) throw DeviceError("hipMemset failed");
  }

  // GPUS has a digit for each.
  GpuPool gpu_pool(const Device& /*device*/) override {
    GpuPool pool = {.indices = {}, .all_peers = variable("NO_PEERS").empty()};
    for (const char digit : variable("GPUS")) pool.indices.push_back(digit - '0');
    return pool;
  }

  // COMPILE_MILLISECONDS is how long each kernel takes.
  void compile(const Setup& /*setup*/, const std::set<KernelId>& kernels,
               const CompileProgress& progress) override {
    const std::chrono::milliseconds each(std::stoi(variable("COMPILE_MILLISECONDS", "0")));
    progress(0, kernels.size());
    for (std::size_t done = 1; done <= kernels.size(); ++done) {
      std::this_thread::sleep_for(each);
      progress(done, kernels.size());
    }
  }

  std::shared_ptr<Gpu> open_gpu(Context& context) override {
    return std::make_shared<Gpu>(Gpu{context.device().index});
  }

  bool is_spoiled() override { return spoiled; }

  int run(int argc, char** argv) {
    return run_main(argc, argv, *this,
                    [](const CaseResult&, const Setup&) { return std::string(); });
  }

 private:
  Device (*open_)(const Options&);
};

inline Parameters named(const std::string& name) { return Parameters().add_word("name", name); }

}  // namespace cts
