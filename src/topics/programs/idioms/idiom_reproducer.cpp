// Prints one idiom of kernels/programs, with the members that it uses.
#include <algorithm>
#include <cctype>
#include <span>

#include "cts/embedded_file.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "idioms.hpp"

namespace cts {

std::span<const EmbeddedFile> idiom_source();

namespace programs {
namespace {

constexpr std::string_view constants = R"(
  static constexpr bool is_control = false;
  enum { relaxed = __ATOMIC_RELAXED, acquire = __ATOMIC_ACQUIRE, release = __ATOMIC_RELEASE };
  enum { acq_rel = __ATOMIC_ACQ_REL, agent = __HIP_MEMORY_SCOPE_AGENT };
  unsigned *flags, *data, salt, thread, block, blocks;
)";

// Without comments, and without what is for the other vendor.
std::string code_for(bool is_cuda) {
  std::string code;
  bool is_wanted = true;
  for (const EmbeddedFile& file : idiom_source()) {
    std::istringstream lines{std::string(file.text)};
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("#if"))
        is_wanted = !line.ends_with("NVIDIA") || is_cuda == line.starts_with("#ifdef");
      if (line == "#else") is_wanted = !is_wanted;
      if (line == "#endif") is_wanted = true;
      if (is_wanted && !line.starts_with('#') && !trimmed(line).starts_with("//"))
        code += line + '\n';
    }
  }
  return code;
}

// Blank lines separate the members, and each comes after those that it calls.
std::string members_for(const std::string& call, std::string_view rest) {
  std::string text;
  while (contains(rest, "\n\n")) {
    const std::size_t start = rest.rfind("\n\n");
    const std::string_view member = rest.substr(start + 2);
    rest = rest.substr(0, start);
    const Words signature = split(between(member, "__device__ ", "("), " *");
    if (signature.empty()) continue;
    const std::string users = text + call;
    if (contains(users, concat(signature.back(), '(')) ||
        contains(users, concat(signature.back(), '<'))) {
      text.insert(0, concat(member.substr(0, member.find("\n};")), '\n'));
    }
  }
  return text;
}

}  // namespace

Reproducer reproducer_of(const IdiomCase& one, unsigned patience, const Outcome& failure,
                         const Device& device) {
  const auto& [idiom, name, blocks, is_looped, block_size] = one;
  std::string call = concat(name, "()");
  std::ranges::transform(call, call.begin(), [](char letter) { return std::tolower(letter); });
  const bool crashed = failure.kind == FailureKind::compiler_crash;
  const std::string warming = crashed ? "" : "idiom.warm_cache(), ";
  const unsigned threads = blocks * idiom_threads;
  std::string source = concat(
      is_barrier(idiom) ? "#include <hip/hip_runtime.h>\n" : "",
      is_of_cooperative_groups(idiom) ? "#include <hip/hip_cooperative_groups.h>\n" : "",
      idiom == Idiom::gpu_sync_threads
          ? "#ifdef __HIP_DEVICE_COMPILE__\n#include <gpuintrin.h>\n#else\n__device__ void "
            "__gpu_sync_threads();\n#endif\n"
          : "",
      idiom == Idiom::grid_arrive_and_wait
          ? "extern \"C\" __device__ unsigned __ockl_grid_bar_arrive();\nextern \"C\" __device__ "
            "void __ockl_grid_bar_wait(unsigned);\n"
          : "",
      is_barrier(idiom) ? concat("constexpr bool is_looped = ", is_looped ? "true" : "false", ";\n")
                        : "",
      "constexpr unsigned idiom_threads = ", idiom_threads, ", patience = ", patience,
      ", nobody = ~0U;\n"
      "struct Reading { enum { no_reader, gave_up, has_read, unavailable } state; unsigned "
      "expected, found; };\n"
      "struct Memory { unsigned flags[",
      2 * threads, "], data[", 2 * threads, "]; Reading readings[", threads,
      "]; } host;\nstruct Idiom {", constants,
      members_for(warming + call, code_for(device.runtime == "cuda")),
      "};\n__global__ void test(Memory* m) {\n"
      "  const unsigned thread = __builtin_amdgcn_workitem_id_x();\n"
      "  const unsigned block = __builtin_amdgcn_workgroup_id_x();\n"
      "  const Idiom idiom{m->flags, m->data, 1, thread, block, ",
      blocks, "};\n  m->readings[block * idiom_threads + thread] = (", warming, "idiom.", call,
      ");\n}\n");
  if (!crashed) {
    const TestLaunch launch{.device = device,
                            .pointer_type = "Memory*",
                            .blocks = blocks,
                            .block_size = block_size,
                            .is_cooperative = is_of_grid(idiom)};
    source += concat(
        host_part, "int main() {\n", launch.allocation(),
        "  for (int launch = 0; launch < 200; ++launch) {\n    host = {};\n", launch.round_trip(),
        "    for (const Reading& reading : host.readings) {\n"
        "      if (reading.found == reading.expected) continue;\n"
        "      printf(\"expected %#x, got %#x\\n\", reading.expected, reading.found);\n"
        "      return 1;\n    }\n  }\n}\n");
  }
  return {
      .shows = crashed ? Reproducer::Shows::as_crash : Reproducer::Shows::when_run,
      .source = source,
      .expected = crashed ? "this compiles" : "every thread finds the data that was left for it",
      .observed = failure.message,
      .needs_headers = is_barrier(idiom),
      .device = &device,
      .is_race = true};
}

}  // namespace programs
}  // namespace cts
