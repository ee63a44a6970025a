// Each way in which hipsim fails closed. A hidden test misbehaves in a process of its own.
#include <dlfcn.h>
#include <unistd.h>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "kernels.hpp"
#include "support.hpp"

namespace {

// Whether the program is at fault, or hipsim has reached a limit of its own.
enum Cause { fault, limit };

// Prints what hipsim_limit_reached() gives when hipsim aborts.
void report_limit_on_abort() {
  static const auto limit_reached =
      reinterpret_cast<const char* (*)()>(dlsym(RTLD_DEFAULT, "hipsim_limit_reached"));
  REQUIRE(limit_reached != nullptr);
  REQUIRE(limit_reached() == nullptr);
  std::signal(SIGABRT, [](int) {
    // NOLINTNEXTLINE(bugprone-signal-handler): that it is safe here is what is tested.
    const char* const message = limit_reached();
    for (const char* text : {"limit: ", message != nullptr ? message : "none"}) {
      if (write(STDERR_FILENO, text, std::strlen(text)) < 0) return;
    }
  });
}

void check_stop(const Process& process, Cause cause, const std::string& message) {
  CAPTURE(process.output);
  CHECK(process.status == 128 + SIGABRT);
  CHECK(process.says(message));
  const std::size_t report = process.output.rfind("limit: ");
  REQUIRE(report != std::string::npos);
  CHECK(process.output.find(cause == limit ? message : "limit: none", report) != std::string::npos);
}

struct Misdeed {
  const char* name;
  Cause cause;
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

// The stream has yet to get to the free.
u32* word_being_freed() {
  u32* const freed = word();
  REQUIRE_HIP(hipFreeAsync(freed, nullptr));
  return freed;
}

void copy_freed_word() {
  u32 value = 0;
  REQUIRE_HIP(hipMemcpy(&value, word_being_freed(), 4, hipMemcpyDeviceToHost));
}

void fill_freed_word() {
  REQUIRE_HIP(hipMemset(word_being_freed(), 0, 4));
  REQUIRE_HIP(hipDeviceSynchronize());
}

u32* misaligned_word() { return reinterpret_cast<u32*>(reinterpret_cast<char*>(word()) + 2); }

u32 host_word = 0;

void read_unknown_attribute() {
  int value = 0;
  REQUIRE_HIP(hipDeviceGetAttribute(&value, hipDeviceAttributeClockRate, 0));
}

void allocate_unknown_kind() {
  void* signal = nullptr;
  static_cast<void>(hipExtMallocWithFlags(&signal, 8, hipMallocSignalMemory));
}

void create_unknown_event() {
  hipEvent_t event = nullptr;
  static_cast<void>(hipEventCreateWithFlags(&event, hipEventInterprocess | hipEventDisableTiming));
}

// A real runtime might load it, so an error code would blame the wrong party.
void load_module_of_the_future() {
  const std::string image("CCOB\x09\0\0\0", 8);
  hipModule_t module = nullptr;
  static_cast<void>(hipModuleLoadData(&module, image.data()));
}

// The launch adds the kernel's name to the message, and must keep its cause.
void launch_with_unknown_argument() {
  std::string image = compile("module.hip", "");
  const std::string kind = "global_buffer";
  image.replace(image.find(kind), kind.size(), "hidden_future");
  hipModule_t module = nullptr;
  hipFunction_t function = nullptr;
  REQUIRE_HIP(hipModuleLoadData(&module, image.data()));
  REQUIRE_HIP(hipModuleGetFunction(&function, module, "add"));
  u64 zero = 0;
  void* parameters[] = {&zero, &zero};
  REQUIRE_HIP(hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, parameters, nullptr));
}

const std::vector<Misdeed> misdeeds = {
    {"instruction", limit, [] { run(unknown_instruction, {}); }, "unknown instruction",
     "unknown_instruction", "v_lerp_u8"},
    {"operand", limit, [] { run(unknown_operand, {}); }, "unknown operand 'src_shared_limit'",
     "unknown_operand", "s_mov_b32"},
    {"modifier", limit, [] { run(unknown_modifier, {}); }, "unknown modifier 'mul'",
     "unknown_modifier", "v_add_f32"},
    {"encoding", limit, [] { run(no_instruction, {}); }, "unknown instruction", "no_instruction",
     ".long 0xffffffff"},
    {"hidden bit", limit, [] { run(hidden_bit, {}); }, "bit 13 of this instruction is set",
     "hidden_bit", "v_add_f32"},
    {"trap", fault, [] { run(trap, {}); }, "the kernel trapped", "trap", "s_trap"},
    {"jump", fault, [] { run(jump_to, {}, 0x100); }, "where there is no code", "jump_to",
     "s_setpc_b64"},
    {"endless", fault, [] { run(wait_for_word, {}, word()); }, "seems endless", "wait_for_word",
     ""},
    {"write past the end", fault, [] { run(store_word, {}, word() + 1, 0); },
     "outside any allocation", "store_word", "global_store"},
    {"read past the end", fault, [] { run(copy_word, {1, 2}, word(), DeviceArray<u32>(2)); },
     "lane 1 reads 4 bytes", "copy_word", "global_load"},
    {"freed", fault, [] { run(store_word, {}, freed_word(), 0); }, "outside any allocation",
     "store_word", "global_store"},
    {"freed by a stream", fault, [] { run(store_word, {}, word_being_freed(), 0); },
     "outside any allocation", "store_word", "global_store"},
    {"copy of freed", fault, copy_freed_word, "after hipFreeAsync has freed it", "", ""},
    {"fill of freed", fault, fill_freed_word, "after hipFreeAsync has freed it", "", ""},
    {"pageable", fault, [] { run(store_word, {}, &host_word, 0); }, "outside any allocation",
     "store_word", "global_store"},
    {"peer", fault, [] { run(store_word, {}, word_on_device(1), 0); }, "has no peer access",
     "store_word", "global_store"},
    {"shared", fault, [] { run(read_shared, {.shared_bytes = 8}, 2, word()); }, "8 bytes of LDS",
     "read_shared", "ds_"},
    {"private", fault, [] { run(read_private, {}, 100000, word()); }, "bytes of scratch",
     "read_private", ""},
    {"misaligned", fault, [] { run(take_tickets, {}, misaligned_word(), word(), 1); },
     "misaligned atomic", "take_tickets", "global_atomic_add"},
    {"wait", fault, [] { run(use_before_wait, {}, word()); },
     "before the wait for its load, 'global_load", "use_before_wait", "v_mov_b32"},
    {"scalar wait", fault, [] { run(use_scalar_before_wait, {}, word()); },
     "before the wait for its load", "use_scalar_before_wait", "s_not_b32"},
    {"aperture", fault, [] { run(offset_into_aperture, {.shared_bytes = 8}); },
     "picks the aperture", "offset_into_aperture", "flat_load"},
    {"buffer", fault, [] { run(copy_by_buffer, {1, 2}, DeviceArray<u32>(8), 7); },
     "lane 0 is beyond the 7 bytes of its buffer", "copy_by_buffer", "buffer_load"},
    {"call", limit, [] { REQUIRE_HIP(hipDeviceReset()); },
     "unknown HIP call hipDeviceReset; try --runtime rocm", "", ""},
    {"attribute", limit, read_unknown_attribute, "in hipDeviceGetAttribute; try --runtime rocm", "",
     ""},
    {"kind of memory", limit, allocate_unknown_kind, "unknown flags 0x2", "", ""},
    {"kind of event", limit, create_unknown_event, "unknown flags 0x6", "", ""},
    {"module", limit, load_module_of_the_future, "unknown version 9", "", ""},
    {"argument", limit, launch_with_unknown_argument, "cannot launch add: unknown hidden", "", ""},
};

}  // namespace

TEST_CASE("misdeed", "[.]") {
  const char* const name = std::getenv("MISDEED");
  REQUIRE(name != nullptr);
  report_limit_on_abort();
  for (const Misdeed& misdeed : misdeeds) {
    if (misdeed.name == std::string(name)) misdeed.commit();
  }
}

TEST_CASE("hipsim stops at what it does not know or allow") {
  const Misdeed misdeed = GENERATE(from_range(misdeeds));
  setenv("MISDEED", misdeed.name, 1);
  const Process process = run_test("misdeed", "--max-instructions 100000");
  CAPTURE(misdeed.name, process.output);
  check_stop(process, misdeed.cause, misdeed.message);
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

struct BadBinary {
  std::string bytes;
  Cause cause;
  std::string message;
};

std::vector<BadBinary> bad_binaries() {
  const std::string zlib_version_3("CCOB\3\0\0\0", 8);
  return {
      {std::string(64, 'x'), limit, "unknown kind of fat binary"},
      {bundle("gfx803", ""), fault, "(see --arch); it was built for gfx803"},
      {bundle(architecture() + ":xnack+", ""), fault, "has no code for"},
      {bundle(architecture(), "short"), fault, "cut short"},
      {bundle(architecture(), std::string(64, 'x')), fault,
       "other than a linked AMDGPU code object"},
      {"CCOB" + number(9), limit, "unknown version 9"},
      {zlib_version_3 + number(40) + number(100) + number(0) + "not zlib", fault, "is damaged"},
  };
}

}  // namespace

TEST_CASE("bad binary", "[.]") {
  const char* const index = std::getenv("BAD_BINARY");
  REQUIRE(index != nullptr);
  report_limit_on_abort();
  const std::string binary = bad_binaries().at(std::stoul(index)).bytes;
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
  const BadBinary binary = bad_binaries()[index];
  check_stop(run_test("bad binary"), binary.cause, binary.message);
}
