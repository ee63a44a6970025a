// Code objects that a program loads itself.
#include <algorithm>

#include "support.hpp"

namespace {

const std::string& bare_image() {
  static const std::string image = compile("module.hip", "--no-gpu-bundle-output");
  return image;
}

hipError_t load_error(const std::string& image) {
  hipModule_t module = nullptr;
  return hipModuleLoadData(&module, image.data());
}

struct Adder {
  explicit Adder(std::string image) {
    REQUIRE_HIP(hipModuleLoadData(&module, image.data()));
    std::ranges::fill(image, 'x');
    REQUIRE_HIP(hipModuleGetFunction(&function, module, "add"));
  }

  hipError_t launch(void** parameters, void** extra = nullptr) const {
    return hipModuleLaunchKernel(function, 2, 1, 1, 3, 1, 1, 0, nullptr, parameters, extra);
  }

  hipError_t add(char step) const {
    u64* pointer = before;
    void* parameters[] = {&step, static_cast<void*>(&pointer)};
    return launch(parameters);
  }

  u64 total() const {
    hipDeviceptr_t address = nullptr;
    std::size_t size = 0;
    REQUIRE_HIP(hipModuleGetGlobal(&address, &size, module, "total"));
    REQUIRE(size == sizeof(u64));
    u64 value = 0;
    REQUIRE_HIP(hipMemcpy(&value, address, size, hipMemcpyDeviceToHost));
    return value;
  }

  DeviceArray<u64> before{1};
  hipModule_t module = nullptr;
  hipFunction_t function = nullptr;
};

std::size_t free_memory() {
  std::size_t free = 0;
  std::size_t total = 0;
  REQUIRE_HIP(hipMemGetInfo(&free, &total));
  return free;
}

}  // namespace

TEST_CASE("Each module has its own copy of its code and variables") {
  const Adder bare(bare_image());
  const Adder bundled(compile("module.hip", ""));
  REQUIRE_HIP(bare.add(1));
  REQUIRE_HIP(bundled.add(2));
  CHECK(bare.total() == 106);
  CHECK(bundled.total() == 112);

  hipFunction_t function = nullptr;
  hipDeviceptr_t address = nullptr;
  CHECK(hipModuleGetFunction(&function, bare.module, "total") == hipErrorNotFound);
  CHECK(hipModuleGetGlobal(&address, nullptr, bare.module, "add") == hipErrorNotFound);
}

TEST_CASE("A module's kernel takes its arguments in a buffer too") {
  const Adder adder(bare_image());
  struct {
    char step;
    u64* before;
  } buffer{5, adder.before};
  std::size_t size = sizeof buffer;
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &buffer, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   HIP_LAUNCH_PARAM_END};
  REQUIRE_HIP(adder.launch(nullptr, extra));
  CHECK(adder.total() == 130);
  --size;
  CHECK(adder.launch(nullptr, extra) == hipErrorInvalidValue);
  CHECK(adder.launch(nullptr) == hipErrorInvalidValue);
}

TEST_CASE("A module's kernel has an occupancy too") {
  const Adder adder(bare_image());
  const hipDeviceProp_t properties = device_properties();
  int blocks = 0;
  REQUIRE_HIP(hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      &blocks, adder.function, 128, 0, hipOccupancyDefault));
  CHECK(blocks == properties.maxThreadsPerMultiProcessor / 128);
  int grid = 0;
  int threads = 0;
  REQUIRE_HIP(hipModuleOccupancyMaxPotentialBlockSizeWithFlags(&grid, &threads, adder.function, 0,
                                                               128, hipOccupancyDefault));
  CHECK(threads == 128);
  CHECK(grid == blocks * properties.multiProcessorCount);
}

TEST_CASE("A module belongs to the device that was current") {
  REQUIRE_HIP(hipSetDevice(1));
  const Adder adder(bare_image());
  REQUIRE_HIP(adder.add(1));
  CHECK(adder.total() == 106);
  REQUIRE_HIP(hipSetDevice(0));
  CHECK(adder.add(1) == hipErrorInvalidHandle);
}

TEST_CASE("Unloading a module waits for its kernels, and frees it") {
  const std::size_t at_first = free_memory();
  for (int round = 0; round < 100; ++round) {
    const Adder adder(bare_image());
    REQUIRE_HIP(adder.add(1));
    REQUIRE_HIP(hipModuleUnload(adder.module));
    REQUIRE(adder.before.read()[0] - 100 < 6);
    REQUIRE(adder.add(1) == hipErrorInvalidHandle);
    REQUIRE(hipModuleUnload(adder.module) == hipErrorInvalidHandle);
  }
  CHECK(free_memory() == at_first);
}

TEST_CASE("bad modules", "[.]") {
  const std::string other = "--no-offload-arch=all --offload-arch=gfx906 ";
  CHECK(load_error(compile("module.hip", other + "--no-gpu-bundle-output")) ==
        hipErrorNoBinaryForGpu);
  CHECK(load_error(compile("module.hip", other)) == hipErrorNoBinaryForGpu);
  CHECK(load_error(std::string(64, 'x')) == hipErrorInvalidImage);
}

TEST_CASE("A module that cannot run is an error, with its reason") {
  const Process process = run_test("bad modules");
  CAPTURE(process.output);
  CHECK(process.status == 0);
  CHECK(process.says("(see --arch); it was built for gfx906"));
  CHECK(process.says("cannot load a module: it is neither a code object nor an offload bundle"));
}
