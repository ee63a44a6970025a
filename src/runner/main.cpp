#include "cts/runner/main.hpp"

#include <algorithm>
#include <catch2/catch_session.hpp>
#include <iostream>

#include "runner/execution/run.hpp"
#include "runner/execution/work.hpp"
#include "runner/options/command_line.hpp"
#include "runner/options/loaded_release.hpp"
#include "runner/options/tables.hpp"
#include "runner/records/console.hpp"
#include "runner/tests/describe.hpp"
#include "runner/verdicts/known_issues.hpp"
#include "runner/verdicts/rejudge.hpp"

namespace cts {
namespace {

// Follows Catch2's list of options.
constexpr const char* end_of_help =
    "hip-atomics-cts runs the conformance tests of HIP's atomics in one process, and\n"
    "prints a summary. Without a GPU, run it under hipsim. For a whole run, prefer\n"
    "scripts/run-tests, which goes on after a crash and stores the results.\n"
    "The options from --level on are the suite's, and the others are Catch2's.\n\n"
    "Manual: docs/running.md, and docs/options.md for every option\n";

bool only_informs(const Catch::ConfigData& config) {
  return config.showHelp || config.libIdentify || config.listTests || config.listTags ||
         config.listReporters || config.listListeners;
}

// A run starts with this, to learn of bad input before its first test. cts/run/tree.py reads it.
void list_gpus(const Options& options, Machine& machine) {
  load_known_issues(options);
  require_libraries_of_own_release(options);
  tested_toolchain(options);
  GpuPool pool;
  try {
    pool = machine.gpu_pool(machine.open_device(options));
  } catch (const std::runtime_error&) {
    std::cout << "no gpu\n" << std::flush;
    throw;
  }
  for (const int index : pool.indices) std::cout << "gpu " << index << '\n';
  if (pool.indices.size() > 1 && pool.all_peers) std::cout << "all are peers\n";
}

void describe(Catch::Session& session, const Options& options) {
  const Selection selection = select_by_filters(session, options);
  describe_tests(selection, {options, tested_toolchain(options), selection.names()});
}

}  // namespace

int run_main(int argc, char** argv, Machine& machine, ReproducerWriter write_reproducer) {
  // Also if the rest is refused.
  const bool bisects = std::count(argv, argv + argc, std::string_view("--bisect")) > 0;
  const int refused = bisects ? gate_table().cannot_test : gate_table().error;
  try {
    // Never destroyed: freeing thousands of tests is a large part of a short process.
    static Catch::Session& session = *new Catch::Session;
    strip_function_tags();
    const std::optional<Options> options = read_command_line(session, argc, argv);
    if (!options) return refused;
    if (!options->litmus_file.empty() && register_litmus_file != nullptr) {
      session.configData().testsOrTags.push_back(register_litmus_file(options->litmus_file));
    }
    if (session.configData().showHelp) std::cout << end_of_help;
    if (only_informs(session.configData())) return session.run() == 0 ? 0 : refused;
    switch (options->action) {
      case Options::Action::describe: describe(session, *options); return 0;
      case Options::Action::list_gpus: list_gpus(*options, machine); return 0;
      case Options::Action::list_json: list_tests_as_json(); return 0;
      case Options::Action::judge: judge_stored_failures(*options); return 0;
      case Options::Action::run:
      case Options::Action::work: break;
    }
    if (options->needs_driver) hand_over_to_driver(argc, argv);
    require_libraries_of_own_release(*options);
    return run_tests(session, *options, bisects, machine, write_reproducer);
  } catch (const std::exception& error) {
    print_error(error.what());
    return refused;
  }
}

}  // namespace cts
