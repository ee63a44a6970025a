#include "batch.hpp"

#include "cts/commands.hpp"
#include "cts/compiler/narrow.hpp"
#include "cts/gpu/gpu.hpp"
#include "cts/parallel.hpp"
#include "cts/reproducer/reproducer.hpp"
#include "cts/runner/main.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "source.hpp"

namespace cts::litmus::lisa {
namespace {

// Enough that starting the compiler costs little, and few enough to compile again after a crash.
constexpr std::size_t batch_size = 40;

std::string symbol_at(std::size_t position) { return concat("litmus_", position, "_kernel"); }

// Empty if it has all that the instruction needs.
std::string_view lacking_for(const Instruction& each, const Compiler& compiler) {
  const Release& release = compiler.release;
  if (each.av_none && !compiler.has("av-attribute")) return "[[clang::amdgpu_av]]";
  if (each.access == Instruction::Access::av && !compiler.has("av-builtins"))
    return "the av builtins";
  if (each.scope == Scope::cluster && !compiler.has("cluster")) return "cluster scope";
  if (each.is_local && (release.cuda || release.clang < fence_masks_since)) return "fence masks";
  constexpr std::string_view fence = "__scoped_atomic_thread_fence";
  return each.kind == Instruction::Kind::fence && release.cuda && !compiler.has(fence) ? fence : "";
}

std::optional<Outcome> unless_compiler_has(const Program& program, const Compiler& compiler) {
  for (const Thread& thread : program.threads) {
    for (const Instruction& each : thread.instructions) {
      const std::string_view lacking = lacking_for(each, compiler);
      if (lacking.empty()) continue;
      return skipped(Reason::function_absent,
                     concat("this compiler lacks ", lacking, " on this target"));
    }
  }
  return std::nullopt;
}

}  // namespace

DeviceSource Batches::source_of(std::span<const std::size_t> positions) const {
  const std::string data = data_directory();
  DeviceSource source{std::string(kernel_prelude),
                      with(compiler_.flags, {"-I" + data + "/include", "-I" + data + "/kernels"}),
                      Headers::none};
  bool uses_peer = false;
  for (const std::size_t position : positions) {
    const auto [test, control] = pair_at_(position);
    source.text += kernel_of(symbol_at(position), test, control, compiler_.release.cuda);
    uses_peer |= test.arrangement().has_peer();
  }
  if (uses_peer) source.flags = with(source.flags, compiler_.flags_for_any_memory());
  return source;
}

// Preprocessed, so that it needs none of the suite's headers. It then has a __syncthreads of its
// own, which must not meet the one that a reproducer is given.
Reproducer Batches::reproducer_of_crash(std::size_t position, const std::string& message) const {
  const auto [text, flags, headers] = source_of({&position, 1});
  const Finished source =
      compiler_.run(with(compiler_.command(flags, headers), {"-E", "-P"}), text);
  return {.shows = Reproducer::Shows::as_crash,
          .source = compiler_.release.cuda
                        ? source.output
                        : filled(source.output, {{"__syncthreads", "sync_block"}}),
          .expected = "this compiles",
          .observed = message};
}

void Batches::compile(std::span<const std::size_t> positions) {
  const auto compile_some = [&](Members some) {
    const auto [text, flags, headers] = source_of(some);
    return compiler_.code_object(text, flags, headers);
  };
  const auto settle = [&](Members some, const Finished& result) {
    const std::scoped_lock lock(results_mutex_);
    Module* const module = result.status == 0 ? &modules_.emplace_back(result.output) : nullptr;
    for (const std::size_t position : some) {
      Kernel& kernel = kernels_[position] = {.module = module, .symbol = symbol_at(position)};
      if (module != nullptr) continue;
      kernel.obstacle = failed(
          result.crashed() ? FailureKind::compiler_crash : FailureKind::unexpected_diagnostic,
          concat("the compiler ", result.crashed() ? "crashed" : "gave up",
                 " on this kernel: ", result.cause()));
      if (!result.crashed()) continue;
      kernel.obstacle->reproducer = [this, position, message = kernel.obstacle->message] {
        return reproducer_of_crash(position, message);
      };
    }
  };
  try {
    narrow(positions, compile_some(positions), {symbol_at, compile_some, settle, positions.size()});
  } catch (const MachineError& error) {  // or each of them would try its batch again
    const std::scoped_lock lock(results_mutex_);
    for (const std::size_t position : positions) {
      kernels_.try_emplace(position, Kernel{.obstacle = errored(error.what())});
    }
  }
}

// A batch for each core, since the other threads can only wait meanwhile.
void Batches::compile_from(std::size_t position) {
  std::vector<std::size_t> wanted;
  for (; position < count_ && wanted.size() < batch_size * cores(); ++position) {
    if (kernels_.contains(position)) continue;
    if (auto skip = unless_compiler_has(pair_at_(position).test, compiler_)) {
      kernels_[position].obstacle = skip;
    } else {
      wanted.push_back(position);
    }
  }
  const std::size_t batches = std::min(cores(), (wanted.size() + 7) / 8);
  in_parallel(batches, batches, [&](std::size_t batch) {
    const std::size_t first = wanted.size() * batch / batches;
    compile(std::span(wanted).subspan(first, wanted.size() * (batch + 1) / batches - first));
  });
}

Kernel Batches::kernel(Context& context, std::size_t position) {
  if (!context.repairs.empty()) {
    return context.gpu().shared().kernels.repaired(context, source_of({&position, 1}),
                                                   symbol_at(position), context.repairs);
  }
  const std::scoped_lock lock(mutex_);
  if (!kernels_.contains(position)) compile_from(position);
  return kernels_.at(position);
}

}  // namespace cts::litmus::lisa
