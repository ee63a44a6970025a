// Each way in which hipsim fails closed. A hidden test misbehaves in a process of its own.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <csignal>
#include <cstdlib>

#include "kernels.hpp"
#include "support.hpp"

namespace {

struct Misdeed {
  const char* name;
  void (*commit)();
  const char* message;
  // Empty where no kernel is to blame.
  std::string kernel;
  std::string instruction;
};

u32* word_on_device(int device) {
  u32* word = nullptr;
  REQUIRE_HIP(hipSetDevice(device));
  REQUIRE_HIP(hipMalloc(&word, 6));
  REQUIRE_HIP(hipSetDevice(0));
  return word;
}

u32* word() { return word_on_device(0); }

u32* freed_word() {
  u32* const freed = word();
  REQUIRE_HIP(hipFree(freed));
  return freed;
}

u32* misaligned_word() { return reinterpret_cast<u32*>(reinterpret_cast<char*>(word()) + 2); }

u32 host_word = 0;

void read_unknown_attribute() {
  int value = 0;
  REQUIRE_HIP(hipDeviceGetAttribute(&value, hipDeviceAttributeClockRate, 0));
}

const std::vector<Misdeed> misdeeds = {
    {"instruction", [] { run(unknown_instruction, {}); }, "unknown instruction",
     "unknown_instruction", "v_cubeid_f32"},
    {"operand", [] { run(unknown_operand, {}); }, "unknown operand 'src_shared_limit'",
     "unknown_operand", "s_mov_b32"},
    {"modifier", [] { run(unknown_modifier, {}); }, "unknown modifier 'mul'", "unknown_modifier",
     "v_add_f32"},
    {"encoding", [] { run(no_instruction, {}); }, "unknown instruction", "no_instruction",
     ".long 0xffffffff"},
    {"hidden bit", [] { run(hidden_bit, {}); }, "bit 13 of this instruction is set", "hidden_bit",
     "v_add_f32"},
    {"trap", [] { run(trap, {}); }, "the kernel trapped", "trap", "s_trap"},
    {"jump", [] { run(jump_to, {}, 0x100); }, "where there is no code", "jump_to", "s_setpc_b64"},
    {"endless", [] { run(wait_for_word, {}, word()); }, "seems endless", "wait_for_word", ""},
    {"write past the end", [] { run(store_word, {}, word() + 1, 0); }, "outside any allocation",
     "store_word", "global_store"},
    {"read past the end", [] { run(copy_word, {1, 2}, word(), DeviceArray<u32>(2)); },
     "lane 1 reads 4 bytes", "copy_word", "global_load"},
    {"freed", [] { run(store_word, {}, freed_word(), 0); }, "outside any allocation", "store_word",
     "global_store"},
    {"pageable", [] { run(store_word, {}, &host_word, 0); }, "outside any allocation", "store_word",
     "global_store"},
    {"peer", [] { run(store_word, {}, word_on_device(1), 0); }, "has no peer access", "store_word",
     "global_store"},
    {"shared", [] { run(read_shared, {.shared_bytes = 8}, 2, word()); }, "8 bytes of LDS",
     "read_shared", "ds_"},
    {"private", [] { run(read_private, {}, 100000, word()); }, "bytes of scratch", "read_private",
     ""},
    {"misaligned", [] { run(take_tickets, {}, misaligned_word(), word(), 1); }, "misaligned atomic",
     "take_tickets", "global_atomic_add"},
    {"wait", [] { run(use_before_wait, {}, word()); }, "before the wait for its load, 'global_load",
     "use_before_wait", "v_mov_b32"},
    {"scalar wait", [] { run(use_scalar_before_wait, {}, word()); }, "before the wait for its load",
     "use_scalar_before_wait", "s_not_b32"},
    {"aperture", [] { run(offset_into_aperture, {.shared_bytes = 8}); }, "picks the aperture",
     "offset_into_aperture", "flat_load"},
    {"buffer", [] { run(copy_by_buffer, {1, 2}, DeviceArray<u32>(8), 7); },
     "lane 0 is beyond the 7 bytes of its buffer", "copy_by_buffer", "buffer_load"},
    {"call", [] { REQUIRE_HIP(hipDeviceReset()); }, "unknown HIP call hipDeviceReset", "", ""},
    {"attribute", read_unknown_attribute, "unknown attribute", "", ""},
};

}  // namespace

TEST_CASE("misdeed", "[.]") {
  const char* const name = std::getenv("MISDEED");
  REQUIRE(name != nullptr);
  for (const Misdeed& misdeed : misdeeds) {
    if (misdeed.name == std::string(name)) misdeed.commit();
  }
}

TEST_CASE("hipsim stops at what it does not know or allow") {
  const Misdeed misdeed = GENERATE(from_range(misdeeds));
  setenv("MISDEED", misdeed.name, 1);
  const Process process = run_test("misdeed", "--max-instructions 100000");
  CAPTURE(misdeed.name, process.output);
  CHECK(process.status == 128 + SIGABRT);
  CHECK(process.says(misdeed.message));
  if (misdeed.kernel.empty()) return;
  CHECK(process.says("kernel:      " + misdeed.kernel + '('));
  CHECK(process.says("address:     0x"));
  CHECK(process.says("instruction: " + misdeed.instruction));
}

TEST_CASE("touch device memory", "[.]") { *word() = 1; }

TEST_CASE("The host cannot touch device memory") {
  CHECK(run_test("touch device memory").status == 128 + SIGSEGV);
}

// As in the code that a compiler adds to a program.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" void* __hipRegisterFatBinary(const void* wrapper);
extern "C" void __hipRegisterFunction(void* module, const void* stub, const char* device_function,
                                      const char* name, int, void*, void*, void*, void*, void*);
// NOLINTEND(bugprone-reserved-identifier)

namespace {

std::string number(u64 value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }

std::string bundle(const std::string& target, const std::string& code) {
  const std::string id = "hipv4-amdgcn-amd-amdhsa--" + target;
  return "__CLANG_OFFLOAD_BUNDLE__" + number(1) + number(56 + id.size()) + number(code.size()) +
         number(id.size()) + id + code;
}

// Pairs of a fat binary and what hipsim says of it.
std::vector<std::pair<std::string, std::string>> bad_binaries() {
  const std::string zlib_version_3("CCOB\3\0\0\0", 8);
  return {
      {std::string(64, 'x'), "unknown kind of fat binary"},
      {bundle("gfx803", ""), "(see --arch); it was built for gfx803"},
      {bundle(architecture() + ":xnack+", ""), "has no code for"},
      {bundle(architecture(), "short"), "cut short"},
      {bundle(architecture(), std::string(64, 'x')), "other than a linked AMDGPU code object"},
      {"CCOB" + number(9), "unknown version 9"},
      {zlib_version_3 + number(40) + number(100) + number(0) + "not zlib", "is damaged"},
  };
}

}  // namespace

TEST_CASE("bad binary", "[.]") {
  const char* const index = std::getenv("BAD_BINARY");
  REQUIRE(index != nullptr);
  const std::string binary = bad_binaries().at(std::stoul(index)).first;
  const struct {
    u32 magic;
    u32 version;
    const char* bundle;
  } wrapper{0x48495046, 1, binary.data()};
  void (*const stub)() = [] {};
  __hipRegisterFunction(__hipRegisterFatBinary(&wrapper), reinterpret_cast<const void*>(stub), "k",
                        "k", -1, nullptr, nullptr, nullptr, nullptr, nullptr);
  run(stub, {});
}

TEST_CASE("hipsim stops at a fat binary that it cannot use") {
  const std::size_t index = GENERATE(range(std::size_t{0}, bad_binaries().size()));
  setenv("BAD_BINARY", std::to_string(index).c_str(), 1);
  const Process process = run_test("bad binary");
  CAPTURE(process.output);
  CHECK(process.status == 128 + SIGABRT);
  CHECK(process.says(bad_binaries()[index].second));
}
