// All that a test with its own kernel and check needs. Every .hip file of this folder is built.
#pragma once

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <vector>

#include "common/platform.hpp"
#include "cts/gpu/runtime.hpp"
#include "cts/runner/case.hpp"
#include "cts/runner/scenario.hpp"

namespace cts {

// Device memory for one case. All of it throws DeviceError, which fails that case.
template <class Element>
class DeviceArray {
 public:
  DeviceArray(Context& context, const std::vector<Element>& elements) : count_(elements.size()) {
    context.gpu();  // without a GPU, the run is refused instead of failing
    check(hipMalloc(&data_, bytes()), "hipMalloc");
    check(hipMemcpy(data_, elements.data(), bytes(), hipMemcpyHostToDevice), "hipMemcpy");
  }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { static_cast<void>(hipFree(data_)); }

  Element* data() const { return data_; }

  // Waits for the kernels that were launched, and reports their errors.
  std::vector<Element> download() const {
    check(hipGetLastError(), "the launch");
    std::vector<Element> elements(count_);
    check(hipMemcpy(elements.data(), data_, bytes(), hipMemcpyDeviceToHost), "hipMemcpy");
    return elements;
  }

 private:
  std::size_t bytes() const { return count_ * sizeof(Element); }

  std::size_t count_;
  Element* data_ = nullptr;
};

// The same in pinned, coherent host memory. The host and the device both use data().
template <class Element>
class PinnedArray {
 public:
  PinnedArray(Context& context, const std::vector<Element>& elements) : count_(elements.size()) {
    context.gpu();
    check(hipHostMalloc(&data_, count_ * sizeof(Element), hipHostMallocCoherent), "hipHostMalloc");
    std::copy(elements.begin(), elements.end(), data_);
  }
  PinnedArray(const PinnedArray&) = delete;
  PinnedArray& operator=(const PinnedArray&) = delete;
  ~PinnedArray() { static_cast<void>(hipHostFree(data_)); }

  Element* data() const { return data_; }

  std::vector<Element> download() const {
    check(hipGetLastError(), "the launch");
    check(hipDeviceSynchronize(), "hipDeviceSynchronize");
    return {data_, data_ + count_};
  }

 private:
  std::size_t count_;
  Element* data_ = nullptr;
};

}  // namespace cts
