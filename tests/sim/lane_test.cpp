// Lane masks and swizzles, in waves of each size.
#include <catch2/generators/catch_generators.hpp>

#include "support.hpp"

namespace {

// From the pattern's bits, as in the ISA guides. hipsim goes by comgr's words for them.
u32 swizzled(u32 lane, u32 pattern) {
  if (pattern >> 15 != 0) return (lane & ~3U) | (pattern >> 2 * (lane % 4) & 3);
  return (lane & 32) | (((lane & pattern & 31) | (pattern >> 5 & 31)) ^ pattern >> 10);
}

std::vector<u32> run_lanes(const std::vector<u32>& values, u32 lanes) {
  const std::string image = compile("lanes.hip", lanes == 64 ? "-mwavefrontsize64" : "");
  hipModule_t module = nullptr;
  hipFunction_t function = nullptr;
  REQUIRE_HIP(hipModuleLoadData(&module, image.data()));
  REQUIRE_HIP(hipModuleGetFunction(&function, module, "lanes"));
  const DeviceArray<u32> in(values);
  const DeviceArray<u32> out(640);
  u32* pointers[] = {in, out};
  void* parameters[] = {static_cast<void*>(&pointers[0]), static_cast<void*>(&pointers[1])};
  REQUIRE_HIP(hipModuleLaunchKernel(function, 1, 1, 1, 64, 1, 1, 0, nullptr, parameters, nullptr));
  return out.read();
}

}  // namespace

TEST_CASE("Waves of each size have their masks and swizzles") {
  const std::string name = architecture();
  const u32 lanes = name.starts_with("gfx9") ? 64 : GENERATE(32, 64);
  const u32 reach = name.starts_with("gfx10") || name.starts_with("gfx11") ? 32 : lanes;
  const bool swaps_halves = name.starts_with("gfx11") || name.starts_with("gfx12");
  const std::vector<u64> wide = awkward_values(64, 5);
  const std::vector<u32> values(wide.begin(), wide.end());
  const std::vector<u32> out = run_lanes(values, lanes);

  for (u32 lane = 0; lane < 64; ++lane) {
    CAPTURE(lanes, lane);
    const u32 value = values[lane];
    const auto active = [&](u32 other) { return values[other] % 3 != 0; };
    std::vector<u32> expected{u32((values[lane ^ 1] + value * u64{0x100000001}) >> 32),
                              value % 2 == 0 ? value / 2 : lane,
                              values[lane / reach * reach + (lane + 21) % reach],
                              swaps_halves ? values[lane ^ (lanes - 32)] : 0};
    for (const u32 pattern : {0x80d2, 0x00b8, 0x101f, 0x1c1f, 0x4456, 0}) {
      const u32 source = swizzled(lane, pattern);
      expected.push_back(active(lane) && active(source) ? values[source] : 0);
    }
    std::vector<u32> found(expected.size());
    for (std::size_t row = 0; row < expected.size(); ++row) found[row] = out[64 * row + lane];
    REQUIRE(found == expected);
  }
}

TEST_CASE("Another member of RDNA 2 runs both sizes of wave too") {
  const Process process =
      run_test("Waves of each size have their masks and swizzles", "--arch gfx1032");
  CAPTURE(process.output);
  CHECK(process.status == 0);
}
