#include "source.hpp"

#include <algorithm>
#include <cctype>
#include <span>

#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts {
namespace {

constexpr std::size_t columns = 100;

struct Declaration {
  std::string_view needed_for;
  std::string_view text;
};

constexpr Declaration lines_of_their_own[] = {
    {"__global__", "#define __global__ __attribute__((global))"},
    {"__device__", "#define __device__ __attribute__((device))"},
    {"__shared__", "#define __shared__ __attribute__((shared))"},
    {"__syncthreads",
     "#define __syncthreads() (__builtin_amdgcn_fence(__ATOMIC_RELEASE, \"workgroup\"), \\\n"
     "    __builtin_amdgcn_s_barrier(), __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, \"workgroup\"))"},
    {"<<<", "struct dim3 { unsigned x, y = 1, z = 1; dim3(unsigned x) : x(x) {} };"},
    {"hipStream_t", "using hipStream_t = void*;"},
};

constexpr Declaration constants[] = {
    {"hipMemcpyHostToDevice", "1"},
    {"hipMemcpyDeviceToHost", "2"},
    {"hipMemcpyDefault", "4"},
    {"hipDeviceMallocFinegrained", "1"},
    {"hipHostMallocPortable", "1"},
    {"hipHostMallocCoherent", "0x40000000"},
    {"hipHostMallocNonCoherent", "0x80000000"},
    {"hipHostRegisterMapped", "2"},
    {"hipMemAttachGlobal", "1"},
};

constexpr Declaration functions[] = {
    {"hipMalloc", "(void**, size_t)"},
    {"hipExtMallocWithFlags", "(void**, size_t, unsigned)"},
    {"hipHostMalloc", "(void**, size_t, unsigned)"},
    {"hipMallocManaged", "(void**, size_t, unsigned)"},
    {"hipHostRegister", "(void*, size_t, unsigned)"},
    {"hipHostGetDevicePointer", "(void**, void*, unsigned)"},
    {"hipGetSymbolAddress", "(void**, const void*)"},
    {"hipMemPrefetchAsync", "(const void*, size_t, int, void*)"},
    {"hipMemcpy", "(void*, const void*, size_t, int)"},
    {"hipMemset", "(void*, int, size_t)"},
    {"hipSetDevice", "(int)"},
    {"hipDeviceEnablePeerAccess", "(int, unsigned)"},
    {"hipStreamCreate", "(void**)"},
    {"hipGetLastError", "()"},
    {"hipDeviceSynchronize", "()"},
};

// Breaks lines between the pieces.
std::string wrapped(std::string_view first, const std::vector<std::string>& pieces,
                    std::string_view indent) {
  std::string text(first);
  std::size_t line_start = 0;
  for (const std::string& piece : pieces) {
    if (text.size() - line_start + 1 + piece.size() > columns) {
      line_start = text.size() + 1;
      text.append("\n").append(indent);
    }
    text.append(" ").append(piece);
  }
  return text + '\n';
}

// A backslash at a line's end would make the next line part of the comment.
std::string comment(std::string_view text) {
  constexpr std::size_t most_letters = 3 * columns;
  std::vector<std::string> words;
  for (const std::string_view word : split(text.substr(0, most_letters), " \\\r\n")) {
    words.emplace_back(word);
  }
  if (text.size() > most_letters) words.emplace_back("...");
  return wrapped("//", words, "//  ");
}

std::string listed(std::string_view opening, std::vector<std::string> items,
                   std::string_view closing) {
  if (items.empty()) return {};
  for (std::string& item : items) item += &item == &items.back() ? closing : ",";
  return wrapped(opening, items, "   ");
}

std::vector<std::string> used_of(std::span<const Declaration> table, std::string_view source,
                                 std::string_view between_them) {
  std::vector<std::string> items;
  for (const auto& [name, text] : table) {
    if (uses(source, name)) items.push_back(concat(name, between_them, text));
  }
  return items;
}

std::string declarations_for(const std::string& source) {
  std::string text;
  for (const auto& [name, line] : lines_of_their_own) {
    if (uses(source, name) && !contains(source, concat("#define ", name))) {
      text += concat(line, '\n');
    }
  }
  std::vector<std::string> calls = used_of(functions, source, "");
  if (uses(source, "<<<")) {
    calls.emplace_back("hipLaunchKernel(const void*, dim3, dim3, void**, size_t, void*)");
    calls.emplace_back("__hipPushCallConfiguration(dim3, dim3, size_t = 0, void* = 0)");
  }
  text += listed("enum {", used_of(constants, source, " = "), " };");
  for (const std::string& call : calls) text += concat("extern \"C\" int ", call, ";\n");
  return text;
}

// Topics write HIP. CUDA's headers have the rest under the same names, but for the prefix.
constexpr Declaration in_cuda[] = {
    {"#include <hip/hip_runtime.h>\n", ""},
    {"<hip/hip_", "<cuda_"},
    {"__hip_bfloat", "__nv_bfloat"},
    {"__builtin_amdgcn_workitem_id_x()", "int(threadIdx.x)"},
    {"__builtin_amdgcn_workgroup_id_x()", "int(blockIdx.x)"},
    {"__builtin_amdgcn_readfirstlane", ""},
    {"hipExtMallocWithFlags(&data, sizeof host, hipDeviceMallocFinegrained)",
     "hipMalloc(&data, sizeof host)"},
    {" | hipHostMallocCoherent", ""},
    {" | hipHostMallocNonCoherent", ""},
    {"hipHostMalloc", "hipHostAlloc"},
    {"&variable)", "variable)"},
    {" hip", " cuda"},
    {"(hip", "(cuda"},
};

std::string as_cuda(std::string source) {
  for (const auto& [hip, cuda] : in_cuda) {
    for (std::size_t at = 0; (at = source.find(hip, at)) != source.npos; at += cuda.size()) {
      source.replace(at, hip.size(), cuda);
    }
  }
  const std::string scopes = builtin_prelude({.clang = {}, .hip = {}, .cuda = true});
  return contains(source, "#define __HIP") ? source : what_is_used(scopes, source) + source;
}

std::string allocating_call(Memory memory) {
  const auto pinned = [](std::string_view flag) {
    return concat("hipHostMalloc(&data, sizeof host, hipHostMallocPortable | ", flag, ')');
  };
  switch (memory) {
    case Memory::device: return "hipMalloc(&data, sizeof host)";
    case Memory::fine_grained:
      return "hipExtMallocWithFlags(&data, sizeof host, hipDeviceMallocFinegrained)";
    case Memory::host_coherent: return pinned("hipHostMallocCoherent");
    case Memory::host_noncoherent: return pinned("hipHostMallocNonCoherent");
    case Memory::host_registered:
      return "hipHostRegister(&pages, sizeof host, hipHostRegisterMapped) ||\n"
             "        hipHostGetDevicePointer(&data, &pages, 0)";
    case Memory::device_variable: return "hipGetSymbolAddress(&data, &variable)";
    case Memory::managed:
    case Memory::managed_prefetched: break;
  }
  return "hipMallocManaged(&data, sizeof host, hipMemAttachGlobal)";
}

// What a line at the left margin defines; empty for a directive that defines nothing.
std::string_view name_in(std::string_view definition) {
  for (const std::string_view keyword :
       {"#define ", "using ", "struct ", "template <class T> struct "}) {
    if (definition.starts_with(keyword)) return between(definition, keyword, " (;\n");
  }
  if (definition.starts_with("enum ")) return between(definition, "enum ", " {");
  if (definition.starts_with('#')) return {};
  const Words words = split(definition.substr(0, definition.find_first_of("([;")), " *&");
  return words.empty() || words.back() == "__attribute__" ? std::string_view() : words.back();
}

}  // namespace

bool is_in_name(char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

bool uses(std::string_view text, std::string_view name) {
  if (!is_in_name(name.front())) return contains(text, name);
  for (std::size_t at = text.find(name); at != text.npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    const bool starts = at == 0 || !is_in_name(text[at - 1]);
    if (starts && (end == text.size() || !is_in_name(text[end]))) return true;
  }
  return false;
}

std::string TestLaunch::allocation() const {
  std::string text = memory == Memory::host_registered
                         ? "  alignas(4096) static char pages[sizeof host / 4096 * 4096 + 4096];\n"
                         : "";
  text += "  void* data;\n";
  if (has_peer(parties) || on_peer) {
    text += concat("  const int gpus[] = {", device.index, ", ", device.peer.value_or(Peer()).index,
                   "};\n  CHECK(hipSetDevice(gpus[1]) || hipDeviceEnablePeerAccess(gpus[0], 0) || "
                   "hipSetDevice(gpus[0]));\n");
  } else if (device.index != 0) {
    text += concat("  CHECK(hipSetDevice(", device.index, "));\n");
  }
  if (parties == Parties::two_streams) {
    text += "  hipStream_t streams[2];\n";
    text += "  CHECK(hipStreamCreate(&streams[0]) || hipStreamCreate(&streams[1]));\n";
  }
  return concat(text, "  CHECK(", allocating_call(memory), ");\n");
}

std::string TestLaunch::round_trip() const {
  const auto launch = [&](std::string_view stream, std::string_view party) {
    return concat("test<<<", blocks, ", ", block_size, stream, ">>>((", pointer_type, ")data",
                  party, ");");
  };
  std::string text = "    CHECK(hipMemcpy(data, &host, sizeof host, hipMemcpyDefault));\n";
  if (memory == Memory::managed_prefetched) {
    text +=
        concat("    CHECK(hipMemPrefetchAsync(data, sizeof host, ", device.index, ", nullptr));\n");
  }
  if (has_peer(parties)) {
    text += concat("    for (int i = 0; i < 2; ++i) {\n      CHECK(hipSetDevice(gpus[i]));\n      ",
                   launch("", ", i"), "\n    }\n");
  } else if (is_cooperative) {
    text += concat(
        "    void* arguments[] = {&data};\n    CHECK(hipLaunchCooperativeKernel((void*)test, ",
        blocks, ", ", block_size, ", arguments, 0, nullptr));\n");
  } else if (parties == Parties::two_streams) {
    text += concat("    for (int i = 0; i < 2; ++i) ", launch(", 0, streams[i]", ", i"), '\n');
  } else {
    text +=
        concat(on_peer ? "    CHECK(hipSetDevice(gpus[1]));\n" : "", "    ", launch("", ""), '\n');
  }
  return concat(
      text, "    CHECK(hipGetLastError() || hipDeviceSynchronize()",
      has_peer(parties) || on_peer ? " || hipSetDevice(gpus[0]) || hipDeviceSynchronize()" : "",
      ");\n    CHECK(hipMemcpy(&host, data, sizeof host, hipMemcpyDefault));\n");
}

std::string what_is_used(std::string_view prelude, std::string_view rest) {
  std::vector<std::string> definitions;
  for (const std::string_view line : split(prelude, "\n")) {
    if (line.starts_with("//")) continue;
    const bool continues = line.starts_with(' ') || line.starts_with('}');
    if (definitions.empty() || !continues) definitions.emplace_back();
    definitions.back() += concat(line, '\n');
  }
  // A macro may use one that is defined after it, so this goes on until nothing is added.
  std::vector<bool> kept(definitions.size());
  std::string users(rest);
  for (std::size_t before = 0; std::exchange(before, users.size()) != users.size();) {
    for (std::size_t i = 0; i < definitions.size(); ++i) {
      const std::string_view name = name_in(definitions[i]);
      if (kept[i] || (!name.empty() && !uses(users, name))) continue;
      kept[i] = true;
      users += definitions[i];
    }
  }
  std::string text;
  for (std::size_t i = 0; i < definitions.size(); ++i) text += kept[i] ? definitions[i] : "";
  return text;
}

bool launches_on_cuda(const Reproducer& reproducer) {
  return reproducer.device != nullptr && reproducer.device->runtime == "cuda";
}

std::string source_file(const Reproducer& reproducer, const CaseResult& failure,
                        const Toolchain& used) {
  const std::string& source = reproducer.source;
  const bool simulated = reproducer.shows == Reproducer::Shows::when_run &&
                         reproducer.device != nullptr && reproducer.device->simulated;
  std::string text =
      comment("Expected: " + reproducer.expected) + comment("Observed: " + reproducer.observed) +
      comment(concat(
          "With ", used.compiler_vendor, ' ', used.compiler_version,
          reproducer.needs_headers && !used.hip_version.empty() ? ", HIP " + used.hip_version : "",
          ", ", simulated ? "simulated " : "", used.architectures.front(), ". From ",
          failure.test));
  if (uses(source, "printf") || uses(source, "CHECK")) text += "#include <stdio.h>\n";
  if (uses(source, "CHECK") && !contains(source, "#define CHECK")) {
    text += "#define CHECK(call) if (call) return puts(\"failed: \" #call), 2\n";
  }
  if (launches_on_cuda(reproducer)) return text + as_cuda(source);
  return text + (reproducer.needs_headers ? "" : declarations_for(source)) + source;
}

}  // namespace cts
