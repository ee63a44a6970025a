// The tests' host side. The executable runs under hipsim, with two devices.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <chrono>
#include <string>
#include <type_traits>
#include <vector>

// After <chrono>, which its macro __noinline__ breaks in newer C++ libraries.
#include <hip/hip_runtime_api.h>

#include "common.hpp"

#define REQUIRE_HIP(...) REQUIRE((__VA_ARGS__) == hipSuccess)

template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(const std::vector<T>& values) : size_(values.size()) {
    REQUIRE_HIP(hipMalloc(&data_, size_ * sizeof(T)));
    REQUIRE_HIP(hipMemcpy(data_, values.data(), size_ * sizeof(T), hipMemcpyHostToDevice));
  }
  explicit DeviceArray(std::size_t size, T value = {}) : DeviceArray(std::vector<T>(size, value)) {}
  DeviceArray(const DeviceArray&) = delete;
  ~DeviceArray() { static_cast<void>(hipFree(data_)); }

  operator T*() const { return data_; }

  std::vector<T> read() const {
    std::vector<T> values(size_);
    REQUIRE_HIP(hipMemcpy(values.data(), data_, size_ * sizeof(T), hipMemcpyDeviceToHost));
    return values;
  }

 private:
  std::size_t size_;
  T* data_ = nullptr;
};

class Stream {
 public:
  explicit Stream(unsigned flags) { REQUIRE_HIP(hipStreamCreateWithFlags(&handle_, flags)); }
  Stream(const Stream&) = delete;
  ~Stream() { static_cast<void>(hipStreamDestroy(handle_)); }

  operator hipStream_t() const { return handle_; }

 private:
  hipStream_t handle_ = nullptr;
};

struct Shape {
  dim3 grid{1};
  dim3 block{1};
  std::size_t shared_bytes = 0;
  hipStream_t stream = nullptr;
};

template <class... Parameters>
hipError_t launch(void (*kernel)(Parameters...), Shape shape,
                  std::type_identity_t<Parameters>... arguments) {
  void* pointers[] = {static_cast<void*>(&arguments)..., nullptr};
  return hipLaunchKernel(reinterpret_cast<const void*>(kernel), shape.grid, shape.block, pointers,
                         shape.shared_bytes, shape.stream);
}

template <class... Parameters>
void run(void (*kernel)(Parameters...), Shape shape,
         std::type_identity_t<Parameters>... arguments) {
  REQUIRE_HIP(launch(kernel, shape, arguments...));
  REQUIRE_HIP(hipDeviceSynchronize());
}

hipDeviceProp_t device_properties();
// Without features.
std::string architecture();

// Limits, small numbers and special floats of both widths, among random bits.
std::vector<u64> awkward_values(std::size_t count, unsigned seed);

struct Process {
  // As a shell reports it: 128 and the number of the signal, if one ended the process.
  int status;
  std::string output;

  bool says(const std::string& text) const { return output.find(text) != std::string::npos; }
};

// The code that a file of this folder gives without HIP's headers and libraries.
std::string compile(const std::string& file, const std::string& flags);

// The arguments pass through a shell.
Process run_hipsim(const std::string& arguments);
// Runs tests of this executable in a hipsim of their own.
Process run_test(const std::string& name, const std::string& options = "");
