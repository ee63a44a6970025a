#include "run_lisa.hpp"

#include <chrono>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "batch.hpp"
#include "cts/runner/main.hpp"
#include "cts/runner/watchdog.hpp"
#include "cts/text.hpp"
#include "judge.hpp"
#include "reproducer.hpp"
#include "source.hpp"
#include "topics/litmus/arena.hpp"
#include "topics/litmus/promises.hpp"

namespace cts::litmus::lisa {
namespace {

std::string model_folder() { return data_directory() + "/memory_model"; }

std::optional<Outcome> unless_supported(const Program& program, const Setup& setup) {
  for (const Thread& thread : program.threads) {
    for (const Instruction& each : thread.instructions) {
      const KernelSpec call = call_of(
          each.kind == Instruction::Kind::rmw ? each : Instruction{Instruction::Kind::load});
      if (auto skip =
              unless_supported(call, program.arrangement(), setup.device(), setup.release)) {
        return skip;
      }
    }
  }
  return std::nullopt;
}

struct Histograms {
  Histogram test;
  Histogram control;
};

void run(Context& context, const Pair& pair, const Kernel& kernel, Random& random, Histograms& seen,
         const std::function<Progress()>& progress) {
  const Program& program = pair.test;
  const Shape shape = shape_of(program);
  const Arrangement arrangement = program.arrangement();
  const Plan plan = make_plan(arrangement, context.device(), context.options.level, random);
  std::vector<Word> memory = initial_memory(program, shape, plan.instances());
  const std::size_t words = memory.size();
  const std::size_t reports =
      std::size_t{shape.report_of(program.threads.size(), 0)} * plan.instances();
  const Arena arena(context.gpu(), arrangement, plan,
                    {words, sizeof(Word) * reports, std::move(memory)});
  launch_until_confirmed(arrangement, plan, context.device(), random, [&](Arguments given) {
    // A thread that waited for its turn would hold the others up at the barrier.
    if (program.has(Instruction::Kind::barrier)) given.pacing.turn_mask = ~0U;
    const auto launch = [&](unsigned key, Histogram& histogram) {
      given.key = key;
      arena.run(kernel, given);
      histogram.add(program, shape, given, arena.reports<Word>(), arena.locations());
    };
    launch(the_test, seen.test);
    if (pair.control) launch(the_control, seen.control);
    return progress();
  });
}

Pair pair_of(const Generated& generated) {
  return {parse(generated.test.text(), generated.test.name),
          parse(generated.control.text(), generated.test.name)};
}

Outcome run_generated(Context& context, const Generated& generated, Batches& batches,
                      std::size_t position, Seed seed) {
  const Pair pair = pair_of(generated);
  if (auto skip = unless_supported(pair.test, context)) return *skip;
  const Kernel kernel = batches.kernel(context, position);
  if (kernel.obstacle) return *kernel.obstacle;
  Random random(seed);
  Histograms seen;
  Outcome outcome;
  run(context, pair, kernel, random, seen, [&] {
    outcome = judge_generated(generated, pair.test, seen.test, seen.control);
    return progress_of(outcome);
  });
  for (const auto& [state, count] : seen.test.counts) {
    if (generated.outcomes->allowed.contains(state)) continue;
    outcome.reproducer = [program = pair.test, forbidden = state, &context] {
      return reproducer_of(program, forbidden, context.device());
    };
    break;
  }
  return outcome;
}

Outcome run_own(Context& context, const Program& program, Batches& batches, Seed seed) {
  if (auto skip = unless_supported(program, context)) return *skip;
  const double deadline = context.options.deadline_seconds;
  const std::optional<ModelVerdict> model = ask_herd(program, model_folder(), deadline);
  const Kernel kernel = batches.kernel(context, 0);
  if (kernel.obstacle) return *kernel.obstacle;
  const auto start = std::chrono::steady_clock::now();
  Random random(seed);
  Histograms seen;
  // It has no control, so it gets all the settings. The iterations add up to one histogram.
  for (unsigned iteration = 0; iteration < context.options.iterations; ++iteration) {
    Watchdog::expect_progress(deadline);
    run(context, {program}, kernel, random, seen,
        [&] { return seen.test.has_met ? Progress::unconfirmed : Progress::tested_nothing; });
  }
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  Outcome outcome = judge_own(program, seen.test, model);
  outcome.printout = as_litmus7_prints(program, seen.test, took.count());
  return outcome;
}

Needs needs_of(const Compiler& compiler, Sharing sharing) {
  return {.sharing = sharing,
          .toolchain = std::make_shared<Toolchain>(compiler.toolchain_with(compiler.flags))};
}

CaseLister generated(std::function<bool(const Generated&)> is_wanted) {
  return [is_wanted = std::move(is_wanted)](const Setup& setup) -> std::vector<cts::Case> {
    if (const std::optional<Outcome> skip = without_compiler(setup)) {
      return {settled_case(Parameters().add("tests", "every"), *skip)};
    }
    static const std::vector<Generated> all = read_families(model_folder() + "/tests");
    std::vector<const Generated*> chosen;
    for (const Generated& each : all) {
      // Only what runs is compiled.
      if (is_wanted(each) && each.level <= setup.options.level &&
          setup.options.selects_case(each.parameters.name())) {
        chosen.push_back(&each);
      }
    }
    const Compiler& compiler = compiler_for_device(setup);
    const auto batches = std::make_shared<Batches>(
        compiler, chosen.size(),
        [chosen](std::size_t position) { return pair_of(*chosen[position]); });
    Needs needs = needs_of(compiler, Sharing::with_any);
    needs.is_costly = needs.takes_repairs = true;
    std::vector<cts::Case> cases;
    for (const Generated* const each : chosen) {
      const bool has_peer = setup.device_if_present && setup.device().peer;
      if (each->uses_peer() && has_peer) needs.sharing = Sharing::alone;
      cases.push_back({each->parameters, needs,
                       [each, batches, position = cases.size()](Context& context, Seed seed) {
                         return run_generated(context, *each, *batches, position, seed);
                       }});
    }
    return cases;
  };
}

}  // namespace

CaseLister generated_with_threads(std::size_t threads) {
  return generated([=](const Generated& each) {
    return !each.uses_peer() && each.test.threads.size() == threads;
  });
}

CaseLister generated_for_peers() { return generated(&Generated::uses_peer); }

CaseLister from_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path)) {
    throw BadInput(
        concat("cannot read ", path, ": ", file ? "it is a folder" : std::strerror(errno)));
  }
  return
      [program = parse(concat(file.rdbuf()), path)](const Setup& setup) -> std::vector<cts::Case> {
        if (const std::optional<Outcome> skip = without_compiler(setup))
          throw BadInput(skip->message);
        const Compiler& compiler = compiler_for_device(setup);
        const auto batches = std::make_shared<Batches>(
            compiler, 1, [program](std::size_t /*position*/) { return Pair{program}; });
        Needs needs = needs_of(compiler, Sharing::alone);
        needs.runs_once = true;
        return {{Parameters().add_word("file", program.name), needs,
                 [program, batches](Context& context, Seed seed) {
                   return run_own(context, program, *batches, seed);
                 }}};
      };
}

}  // namespace cts::litmus::lisa
