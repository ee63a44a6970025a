#include "crash_search.hpp"

#include <algorithm>
#include <mutex>

#include "cts/commands.hpp"
#include "cts/compiler/kernel_symbols.hpp"
#include "cts/compiler/narrow.hpp"
#include "cts/parallel.hpp"

namespace cts {
namespace {

constexpr std::size_t piece_size = 16;
constexpr std::size_t most_threads = 4;  // other units are being compiled too

struct NotNarrowable {};

// A module's IR, taken apart so that `rest` and any of the kernels make a valid module.
struct Parts {
  std::map<KernelKey, std::string> kernels;
  std::string rest;
};

bool lists_kernels(std::string_view line) {
  return line.starts_with("@llvm.used ") || line.starts_with("@llvm.compiler.used ") ||
         line.starts_with("!nvvm.annotations ") ||
         (line.starts_with('$') && !kernel_symbols_in(line).empty());
}

std::string replaced(std::string text, const std::string& part, std::string_view other) {
  const std::size_t start = text.find(part);
  return start == text.npos ? text : text.replace(start, part.size(), other);
}

Parts parts_of(std::string_view ir) {
  Parts parts;
  std::string* kernel = nullptr;
  for (const std::string_view line : split(ir, "\n")) {
    std::string text = std::string(line) + '\n';
    if (kernel != nullptr) {
      *kernel += text;
      if (line == "}") kernel = nullptr;
      continue;
    }
    const std::vector<KernelSymbol> symbols = kernel_symbols_in(line);
    if (line.starts_with("define ") && !symbols.empty() &&
        between(line, "@", "(") == symbols.front().name) {
      kernel = &parts.kernels[symbols.front().key];
      *kernel = replaced(text, " comdat ", " ");
    } else if (!lists_kernels(line)) {
      for (const KernelSymbol& symbol : symbols) {
        text = replaced(text, "ptr @" + std::string(symbol.name), "ptr null");
      }
      parts.rest += text;
    }
  }
  return parts;
}

// The compiler proper, as the driver would run it for the device, but reading IR.
Command back_end_of(const Invoker& run, const Command& command) {
  for (Command job : jobs_of(run, with(command, {"-S", "-o", "-"}))) {
    if (job.size() < 5 || job[1] != "-cc1") continue;
    job.resize(job.size() - 3);  // "-x hip SOURCE"
    std::erase_if(job, [](const std::string& word) { return word.starts_with("-flto"); });
    // The IR has the device libraries in it already.
    return with(without(job, {"-emit-llvm", "-emit-llvm-bc", "-S"}, {"-mlink-builtin-bitcode"}),
                {"-S", "-x", "ir", "-"});
  }
  throw NotNarrowable{};
}

void search_architecture(const Invoker& run, const Command& command, std::string_view source,
                         Culprits& culprits) {
  Command back_end = back_end_of(run, command);
  const Command emit = with(command, {"-S", "-emit-llvm", "-o", "-"});
  Finished ir = run(emit, source);
  if (ir.crashed()) {  // perhaps in the optimizer, which then has to run on the pieces
    ir = run(with(emit, {"-Xclang", "-disable-llvm-passes"}), source);
  } else {
    back_end.emplace_back("-disable-llvm-passes");
  }
  if (ir.status != 0) throw NotNarrowable{};

  const Parts parts = parts_of(ir.output);
  const auto compile = [&](Members keys) {
    std::string text = parts.rest;
    for (const KernelKey key : keys) text += parts.kernels.at(key);
    Finished result = run(back_end, text);
    // A piece that does not parse says nothing about its kernels.
    const bool is_about_text =
        result.errors.starts_with("<stdin>:") || result.errors.starts_with("-:");
    if (result.status != 0 && is_about_text && !result.crashed() &&
        leading_number(between(result.errors, ":", ":")) != 0) {
      throw NotNarrowable{};
    }
    return result;
  };
  if (compile({}).status != 0) throw NotNarrowable{};

  std::vector<KernelKey> keys;
  for (const auto& [key, text] : parts.kernels) {
    if (!culprits.contains(key)) keys.push_back(key);
  }
  std::mutex mutex;
  const auto settle = [&](Members members, const Finished& result) {
    const std::scoped_lock lock(mutex);
    if (result.status != 0 && members.size() == 1) culprits[members.front()] = result;
  };
  const std::size_t pieces = (keys.size() + piece_size - 1) / piece_size;
  in_parallel(pieces, std::min(cores(), most_threads), [&](std::size_t i) {
    const Members rest = Members(keys).subspan(i * piece_size);
    const Members piece = rest.first(std::min(piece_size, rest.size()));
    narrow(piece, compile(piece), {mark_of, compile, settle, piece_size});
  });
}

}  // namespace

Culprits crashing_kernels(const Invoker& run, const Command& command, std::string_view source) {
  Command common;
  Command architectures;
  for (const std::string& word :
       without(without_outputs(command), {"--offload-compress", "--no-gpu-bundle-output"})) {
    const bool names_one =
        word.starts_with("--offload-arch=") || word.starts_with("--cuda-gpu-arch=");
    (names_one ? architectures : common).push_back(word);
  }
  Culprits culprits;
  try {
    for (const std::string& architecture : architectures) {
      search_architecture(run, with(common, {architecture, "--cuda-device-only", "-w"}), source,
                          culprits);
    }
  } catch (const NotNarrowable&) {
    return {};
  }
  return culprits;
}

}  // namespace cts
