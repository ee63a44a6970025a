// Atomic instructions, and the kinds of memory on which AMD documents that they do not work.
#include <algorithm>
#include <atomic>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <numeric>

#include "kernels.hpp"
#include "support.hpp"

namespace {

template <class T>
T stored_by(Atomic atomic, T old, T operand) {
  switch (atomic) {
    case Atomic::add: return T(u64(old) + u64(operand));
    case Atomic::subtract: return T(u64(old) - u64(operand));
    case Atomic::bit_and: return old & operand;
    case Atomic::bit_or: return old | operand;
    case Atomic::bit_xor: return old ^ operand;
    case Atomic::min: return least(old, operand);
    case Atomic::max: return most(old, operand);
    case Atomic::exchange: return operand;
    default: return old == operand ? 7 : old;
  }
}

bool has_newer_atomics() {
  return architecture() == "gfx942" || architecture() == "gfx950" || architecture() == "gfx1201";
}

enum class Place { device, fine_device, coarse_host, fine_host, registered, managed, fine_peer };

// One word in any kind of memory.
class Word {
 public:
  explicit Word(Place place) : place_(place) {
    if (place == Place::fine_peer) {
      REQUIRE_HIP(hipDeviceEnablePeerAccess(1, 0));
      REQUIRE_HIP(hipSetDevice(1));
    }
    REQUIRE_HIP(allocate());
    REQUIRE_HIP(hipSetDevice(0));
  }
  Word(const Word&) = delete;
  ~Word() {
    static_cast<void>(release());
    static_cast<void>(hipDeviceDisablePeerAccess(1));
  }

  template <class T>
  T* holding(T value) const {
    REQUIRE_HIP(hipMemcpy(address_, &value, sizeof value, hipMemcpyDefault));
    return static_cast<T*>(address_);
  }

  u32 read() const {
    u32 value = 0;
    REQUIRE_HIP(hipMemcpy(&value, address_, sizeof value, hipMemcpyDefault));
    return value;
  }

 private:
  hipError_t allocate() {
    switch (place_) {
      case Place::device: return hipMalloc(&address_, 4);
      case Place::coarse_host: return hipHostMalloc(&address_, 4, hipHostMallocNonCoherent);
      case Place::fine_host: return hipHostMalloc(&address_, 4, hipHostMallocCoherent);
      case Place::registered: return hipHostRegister(address_, 4, hipHostRegisterMapped);
      case Place::managed: return hipMallocManaged(&address_, 4, hipMemAttachGlobal);
      default: return hipExtMallocWithFlags(&address_, 4, hipDeviceMallocFinegrained);
    }
  }

  hipError_t release() {
    if (place_ == Place::registered) return hipHostUnregister(address_);
    const bool pinned = place_ == Place::coarse_host || place_ == Place::fine_host;
    return pinned ? hipHostFree(address_) : hipFree(address_);
  }

  Place place_;
  u32 own_word_ = 0;
  void* address_ = &own_word_;
};

}  // namespace

TEMPLATE_TEST_CASE("Atomics store and return the right values", "", i32, u32, i64, u64) {
  using T = TestType;
  const Space space =
      GENERATE(Space::global, Space::shared, Space::flat_global, Space::flat_shared);
  const std::vector<u64> values = awkward_values(512, 5);
  const std::vector<T> initial(values.begin(), values.begin() + 256);
  std::vector<T> operands(values.begin() + 256, values.end());
  for (std::size_t index = 0; index < 256; index += 5) operands[index] = initial[index];
  for (std::size_t index = 1; index < 256; index += 7) operands[index] = 0;

  for (int number = 0; number < int(Atomic::count); ++number) {
    const auto atomic = Atomic(number);
    CAPTURE(space, atomic);
    std::vector<T> stored = initial;
    std::vector<T> old(256);
    for (std::size_t index = 0; index < 256; ++index) {
      if (operands[index] == 0) continue;
      old[index] = initial[index];
      stored[index] = stored_by(atomic, initial[index], operands[index]);
    }
    const DeviceArray<T> cells(initial);
    const DeviceArray<T> returned(256);
    run(apply_atomic<T>, {1, 256}, atomic, space, cells, DeviceArray<T>(operands), returned);
    CHECK((cells.read() == stored));
    CHECK((returned.read() == old));
  }
}

TEMPLATE_TEST_CASE("A scan across lanes gives a serial order", "", i32, u64, float, double) {
  using T = TestType;
  const Atomic atomic = GENERATE(Atomic::add, Atomic::bit_xor, Atomic::min);
  if (std::is_floating_point_v<T> && atomic != Atomic::add) return;
  std::vector<T> operands;
  // Small floats add up exactly.
  for (const u64 value : awkward_values(200, 6)) {
    operands.push_back(value % 3 == 0 ? 0 : T(std::is_integral_v<T> ? value : value % 1000));
  }
  const T initial = 12345;
  const DeviceArray<T> cell(1, initial);
  const DeviceArray<T> returned(200);
  run(share_cell<T>, {1, 200}, atomic, cell, DeviceArray<T>(operands), returned);

  // Each value that the cell took on is either seen by one thread or the last.
  std::vector<T> stored = {initial};
  std::vector<T> seen = cell.read();
  const T* operand = operands.data();
  for (const T old : returned.read()) {
    if (*operand != 0) {
      seen.push_back(old);
      if constexpr (std::is_integral_v<T>) {
        stored.push_back(stored_by(atomic, old, *operand));
      } else {
        stored.push_back(old + *operand);
      }
    }
    ++operand;
  }
  CAPTURE(atomic);
  CHECK(std::ranges::is_permutation(stored, seen));
}

TEST_CASE("Packed atomics add each element by itself") {
  // As halves, these are 2 and a denormal; as bfloat16, 2 and another denormal.
  const u32 pair = 0x40000001;
  const DeviceArray<u32> cells(2, pair);
  run(native_packed_adds, {}, cells, pair);
  const bool has_halves = has_newer_atomics() || architecture() == "gfx90a";
  CHECK(cells.read()[0] == (has_halves ? 0x44000002 : pair));
  CHECK(cells.read()[1] == (has_newer_atomics() ? 0x40800002 : pair));
}

TEST_CASE("Increment and decrement wrap at their limit") {
  const DeviceArray<u32> cells({0, 0, 4, 4, 5, 5, 6, 6});
  run(wrap_around, {1, 4}, cells, DeviceArray<u32>(4, 5));
  CHECK(cells.read() == std::vector<u32>{1, 5, 5, 3, 0, 4, 0, 5});
}

TEST_CASE("Contended atomics lose nothing") {
  const DeviceArray<u32> counter(1);
  const DeviceArray<u32> tickets(30000);
  run(take_tickets, {6, 100}, counter, tickets, 50);
  std::vector<u32> taken = tickets.read();
  std::ranges::sort(taken);
  std::vector<u32> all(taken.size());
  std::iota(all.begin(), all.end(), 0);
  CHECK((taken == all));
}

TEST_CASE("64-bit accesses do not tear") {
  const DeviceArray<u32> torn(1);
  run(count_torn_values, {1, 512}, DeviceArray<u64>(1), torn);
  CHECK(torn.read()[0] == 0);
}

TEST_CASE("A float maximum follows the ISA's rules for zeros and NaNs") {
  const auto maximum = [](u32 old, u32 operand) {
    const Word word(Place::device);
    run(native_shared_float_max, {}, word.holding(f32(old)), f32(operand));
    return word.read();
  };
  const u32 one = 0x3f800000;
  CHECK(maximum(0x80000000, 0) == 0);
  CHECK(maximum(0, 0x80000000) == 0);
  CHECK(maximum(0, 1) == 1);
  CHECK(maximum(0x7fc00000, one) == one);
  CHECK(maximum(one, 0x7fc00000) == one);
  CHECK(maximum(one, 0x7f800001) == (architecture() == "gfx1201" ? one : 0x7fc00001));
}

TEST_CASE("A float addition in global memory flushes denormals before gfx12") {
  const Word word(Place::device);
  run(native_float_atomic, {}, word.holding(f32(0)), f32(1));
  // gfx1030 has no addition, and its maximum keeps them.
  const bool keeps = architecture() == "gfx1201" || architecture() == "gfx1030";
  CHECK(word.read() == (keeps ? 1 : 0));
}

TEST_CASE("Atomics do nothing where AMD documents that") {
  const Place place =
      GENERATE(Place::device, Place::fine_device, Place::coarse_host, Place::fine_host,
               Place::registered, Place::managed, Place::fine_peer);
  CAPTURE(place);
  const bool coarse = place == Place::device || place == Place::coarse_host;
  const bool avoids_pcie =
      place == Place::fine_device || (place == Place::fine_peer && architecture() == "gfx90a");
  const Word word(place);

  run(native_float_atomic, {}, word.holding(0.0F), 2.0F);
  CHECK(f32(word.read()) == (coarse || has_newer_atomics() ? 2 : 0));
  run(native_system_xor, {}, word.holding(1U), 2, 1);
  CHECK(word.read() == (coarse || avoids_pcie || has_newer_atomics() ? 3 : 1));
  run(take_tickets, {}, word.holding(1U), DeviceArray<u32>(1), 1);
  CHECK(word.read() == 2);
}

TEST_CASE("lose additions", "[.]") {
  const Word word(Place::fine_host);
  for (int launch = 0; launch < 2; ++launch)
    run(native_float_atomic, {3}, word.holding(0.0F), 2.0F);
}

TEST_CASE("An atomic that does nothing is warned of, once") {
  const std::string output = run_test("lose additions").output;
  const std::string warning = "warning: this atomic does nothing";
  CAPTURE(output);
  CHECK((output.find(warning) == std::string::npos) == has_newer_atomics());
  CHECK(output.find(warning) == output.rfind(warning));
}

TEST_CASE("Over PCIe an addition is atomic against the host, and an exclusive or is not") {
  const Word counter(Place::fine_host);
  const Word finished(Place::fine_host);
  u32* const cell = counter.holding(0U);
  u32* const flag = finished.holding(0U);
  // Adds until the kernels that were launched have ended, and returns how often.
  const auto add_beside_kernels = [&] {
    REQUIRE_HIP(launch(store_word, {}, flag, 1));
    u32 count = 0;
    for (; std::atomic_ref(*flag) == 0; ++count) ++std::atomic_ref(*cell);
    return count;
  };

  SECTION("addition") {
    const DeviceArray<u32> tickets(256000);
    REQUIRE_HIP(launch(take_tickets, {1, 256}, cell, tickets, 1000));
    const u32 additions = add_beside_kernels();
    CHECK(counter.read() == additions + 256000);
  }
  SECTION("exclusive or") {
    // A busy machine may keep the host from running at the right time, so it gets many chances.
    bool lost = false;
    for (int attempt = 0; attempt < 30 && !lost; ++attempt) {
      *cell = *flag = 0;
      REQUIRE_HIP(launch(native_system_xor, {1, 64}, cell, 0, 200));
      const u32 additions = add_beside_kernels();
      lost = counter.read() != additions;
    }
    // On the others it does nothing at all.
    CHECK(lost == has_newer_atomics());
  }
}
