// Kernels compute what the same C++ computes on the host.
#include <algorithm>
#include <bit>
#include <catch2/generators/catch_generators.hpp>
#include <cstdlib>
#include <cstring>
#include <numeric>

#include "kernels.hpp"
#include "support.hpp"
// After HIP's header, for its vector types.
#include "samples.hpp"

namespace {

struct Sample {
  const char* name;
  u64 ulps;
  u64 (*on_host)(u64, u64, u64);
};

const Sample samples[] = {
#define NEAR(name, ulps, ...) \
  {#name, ulps,               \
   [](u64 a, [[maybe_unused]] u64 b, [[maybe_unused]] u64 c) -> u64 { return __VA_ARGS__; }},
#include "samples.inc"
#undef NEAR
};

void check_samples(const std::vector<SampleKernels>& kernels, u32 count) {
  const std::vector<u64> values = awkward_values(std::size_t{3} * count, 1);
  std::vector<Inputs> inputs(count);
  std::memcpy(inputs.data(), values.data(), count * sizeof(Inputs));
  const DeviceArray<Inputs> on_device(inputs);

  for (std::size_t index = 0; index < std::size(samples); ++index) {
    for (const bool uniform : {false, true}) {
      const DeviceArray<u64> outputs(uniform ? count / 4 : count);
      if (uniform) {
        run(kernels[index].uniform, {count / 4, 1}, on_device, outputs);
      } else {
        run(kernels[index].per_lane, {count / 64, 64}, on_device, outputs);
      }
      const Inputs* input = inputs.data();
      for (const u64 output : outputs.read()) {
        const auto [a, b, c] = *input++;
        const u64 expected = samples[index].on_host(a, b, c);
        if (most(output, expected) - least(output, expected) <= samples[index].ulps) continue;
        FAIL_CHECK(samples[index].name << (uniform ? ", uniform," : "") << " of " << std::hex << a
                                       << ' ' << b << ' ' << c << " is " << output << ", not "
                                       << expected);
        break;
      }
    }
  }
}

}  // namespace

TEST_CASE("Optimized functions agree with the host") { check_samples(optimized_samples(), 8192); }

TEST_CASE("Unoptimized functions agree with the host") {
  check_samples(unoptimized_samples(), 256);
}

TEST_CASE("Threads know where they are") {
  const dim3 grid(3, 2, 4);
  const dim3 block(7, 5, 3);
  std::vector<u32> expected;
  for (u32 b = 0; b < 24; ++b) {
    for (u32 t = 0; t < 105; ++t) {
      expected.insert(expected.end(),
                      {t % 7, t / 7 % 5, t / 35, b % 3, b / 3 % 2, b / 6, 7, 5, 3, 3, 2, 4});
    }
  }
  const DeviceArray<u32> out(expected.size());
  run(report_position, {grid, block}, out);
  CHECK(out.read() == expected);
}

TEST_CASE("Arguments keep their sizes and alignments") {
  const DeviceArray<double> out(1);
  run(sum_arguments, {}, 200, {1, 0.5, {9, 9, 40000}}, -3, out);
  CHECK(out.read()[0] == 40198.5);
}

TEST_CASE("Barriers order shared memory") {
  const u32 threads = GENERATE(1, 65, 200, 1024);
  // More blocks than fit on the device at once.
  const u32 blocks = 70;
  std::vector<u64> values = awkward_values(std::size_t{blocks} * threads, 2);
  const DeviceArray<u64> on_device(values);
  run(reverse_in_block, {blocks, threads, threads * sizeof(u64)}, on_device);
  for (auto block = values.begin(); block != values.end(); block += threads) {
    std::reverse(block, block + threads);
  }
  CHECK((on_device.read() == values));
}

TEST_CASE("Loads have the right width and sign") {
  const std::vector<u64> values = awkward_values(128, 3);
  std::vector<u8> bytes(1024);
  std::vector<i16> shorts(512);
  std::vector<u32> words(256);
  std::memcpy(bytes.data(), values.data(), bytes.size());
  std::memcpy(shorts.data(), values.data(), bytes.size());
  std::memcpy(words.data(), values.data(), bytes.size());
  std::vector<i64> expected;
  for (std::size_t t = 0; t < 64; ++t) {
    expected.insert(expected.end(), {bytes[3 * t], i8(bytes[5 * t]), shorts[t],
                                     words[t] - words[t + 3], words[t + 64] - words[t + 192]});
  }
  const DeviceArray<i64> out(expected.size());
  run(widen_through_shared, {1, 64}, DeviceArray<u8>(bytes), out);
  CHECK(out.read() == expected);
}

TEST_CASE("Loads and stores reach global memory through a buffer") {
  const DeviceArray<u32> words(std::vector<u32>{1, 2, 3, 4});
  run(copy_by_buffer, {1, 3}, words, 16);
  CHECK(words.read() == std::vector<u32>{2, 3, 4, 4});
}

TEST_CASE("A buffer atomic replaces its data only if it is asked for the old value") {
  const DeviceArray<u32> words(std::vector<u32>{1, 2, 0, 0});
  run(add_by_buffer, {1, 1}, words);
  CHECK(words.read() == std::vector<u32>{11, 102, 10, 2});
}

TEST_CASE("A 16-bit store need not wait for the other half of its register") {
  const DeviceArray<u32> words(std::vector<u32>{1, 0});
  run(store_other_half, {1, 1}, words);
  CHECK(words.read() == std::vector<u32>{1, 7});
}

TEST_CASE("The blocks of a cooperative launch meet, and have to fit the device") {
  const DeviceArray<u32> words(12);
  u32* pointer = words;
  void* arguments[] = {static_cast<void*>(&pointer)};
  const auto launch = [&](unsigned blocks) {
    return hipLaunchCooperativeKernel(reinterpret_cast<const void*>(swap_across_grid), blocks, 1,
                                      arguments, 0, nullptr);
  };
  REQUIRE_HIP(launch(6));
  CHECK(words.read() == std::vector<u32>{1, 2, 3, 4, 5, 6, 6, 5, 4, 3, 2, 1});
  CHECK(launch(1000) == hipErrorCooperativeLaunchTooLarge);
  static_cast<void>(hipGetLastError());
}

TEST_CASE("Loads to LDS are there after their wait") {
  if (architecture().starts_with("gfx11") || architecture().starts_with("gfx12")) {
    SKIP("this architecture has none");
  }
  std::vector<u32> words(257);
  std::iota(words.begin(), words.end(), 0);
  const std::vector<u32> expected(words.rbegin(), words.rend() - 1);
  const auto reversed = [&](bool waits) {
    const DeviceArray<u32> out(256);
    run(load_to_shared, {1, 256, 4 * words.size()}, DeviceArray<u32>(words), waits, out);
    return out.read() == expected;
  };
  int late = 0;
  for (int round = 0; round < 10; ++round) {
    CHECK(reversed(true));
    late += reversed(false) ? 0 : 1;
  }
  const char* const memory = std::getenv("HIPSIM_MEMORY");
  CHECK((late != 0) == (memory != nullptr && memory == std::string("weak")));
}

TEST_CASE("Values move between lanes") {
  const u32 lanes = device_properties().warpSize;
  const std::vector<u64> wide = awkward_values(lanes, 4);
  std::vector<u32> values(wide.begin(), wide.end());
  values[0] = 3;
  const DeviceArray<u64> out(std::size_t{cross_lane_count} * lanes);
  run(cross_lanes, {1, lanes}, DeviceArray<u32>(values), out);

  u64 active = 0;
  for (u32 lane = 0; lane < lanes; ++lane) active |= u64{values[lane] % 3 != 0} << lane;
  const std::vector<u64> results = out.read();
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    CAPTURE(lane);
    const u64* const own = &results[cross_lane_count * lane];
    const bool is_active = (active >> lane & 1) != 0;
    CHECK(own[rotate] == values[(lane + 5) % lanes]);
    CHECK(own[ballot] == active);
    CHECK(own[row_scan] == std::accumulate(&values[lane / 16 * 16], &values[lane] + 1, 0U));
    CHECK(own[first_active] == (is_active ? values[std::countr_zero(active)] : 0));
    CHECK(own[rank] == u64(is_active ? std::popcount(active & ((u64{1} << lane) - 1)) : 0));
  }
}

TEST_CASE("Halves add and round to even") {
  struct Sum {
    u32 a, b, total;
  };
  const auto [a, b, total] = GENERATE(Sum{0x3c00, 0x4000, 0x4200},   // 1 + 2
                                      Sum{0x6800, 0x3c00, 0x6800},   // A tie rounds down,
                                      Sum{0x6801, 0x3c00, 0x6802},   // or up.
                                      Sum{0x03ff, 0x0001, 0x0400},   // Denormals
                                      Sum{0x7bff, 0x4c00, 0x7c00},   // Overflow
                                      Sum{0x8000, 0x8000, 0x8000},   // Negative zeros
                                      Sum{0xc200, 0x3c00, 0xc000});  // -3 + 1
  const DeviceArray<u32> out(2);
  run(add_halves, {}, DeviceArray<u32>(1, a << 16 | b), DeviceArray<u32>(1, b), out);
  CHECK(out.read()[1] == total);
  run(add_halves, {}, DeviceArray<u32>(1, a << 16 | b), DeviceArray<u32>(1, b << 16 | a), out);
  CHECK(out.read()[0] == (total << 16 | total));
}

TEST_CASE("Halves have a dot product") {
  const DeviceArray<float> total(1, 100);
  run(multiply_halves, {}, 0x40004200, 0x4500b800, total);
  CHECK(total.read()[0] == 100 + 2 * 5 + 3 * -0.5);
}

TEST_CASE("Halves and constants are those of the encoding, however comgr prints them") {
  const std::string name = architecture();
  std::vector<u32> expected{0x83804200};
  if (!name.starts_with("gfx9")) expected.push_back(0x440041ff);
  if (name.starts_with("gfx11") || name.starts_with("gfx12")) {
    expected.insert(expected.end(), {0x3c006666, 0x3c006666, 0x46006666, 0x40000000, 0x46006666,
                                     0x40006666, 0x5555c200});
  }
  const DeviceArray<u32> out(expected.size());
  run(misprinted_instructions, {}, out);
  CHECK(out.read() == expected);
}
