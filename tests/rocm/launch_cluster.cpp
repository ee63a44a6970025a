// For test_clusters.py. Prints what the suite asks of a HIP that can launch clusters.
#include <cstdio>

#include "cts/gpu/platform.hpp"

#ifdef CTS_HIP_LAUNCHES_CLUSTERS
namespace {

hipError_t print(unsigned blocks, unsigned threads, const hipLaunchAttribute* attributes,
                 unsigned count) {
  if (count != 1 || attributes->id != hipLaunchAttributeClusterDimension) return hipErrorUnknown;
  const auto [x, y, z] = attributes->val.clusterDim;
  std::printf("%u blocks of %u in clusters of %u\n", blocks, threads, x * y * z);
  return hipSuccess;
}

}  // namespace

hipError_t hipLaunchKernelExC(const hipLaunchConfig_t* config, const void* /*kernel*/,
                              void** /*arguments*/) {
  return print(config->gridDim.x, config->blockDim.x, config->attrs, config->numAttrs);
}

hipError_t hipDrvLaunchKernelEx(const HIP_LAUNCH_CONFIG* config, hipFunction_t /*kernel*/,
                                void** /*arguments*/, void** /*extra*/) {
  return print(config->gridDimX, config->blockDimX, config->attrs, config->numAttrs);
}
#endif

int main() {
  hipDeviceProp_t properties{};
  std::printf("%u without support\n", cts::platform::cluster_size(properties));
#if HIP_VERSION_MAJOR >= 6
  properties.clusterLaunch = 1;
#endif
  const cts::platform::LaunchConfig grid{6, 64, cts::platform::cluster_size(properties), 0};
  if (grid.cluster_size == 0) return 0;
  return cts::platform::launch(static_cast<const void*>(nullptr), grid, nullptr, nullptr) +
         cts::platform::launch(cts::platform::Function{}, grid, nullptr, nullptr);
}
