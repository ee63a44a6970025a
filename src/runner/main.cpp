#include "cts/runner/main.hpp"

#include <catch2/catch_session.hpp>

#include "bisect.hpp"
#include "catch_bridge.hpp"
#include "command_line.hpp"
#include "describe.hpp"
#include "loaded_release.hpp"
#include "rejudge.hpp"
#include "run.hpp"
#include "serve.hpp"
#include "tags.hpp"

namespace cts {
namespace {

bool only_informs(const Catch::ConfigData& config) {
  return config.showHelp || config.libIdentify || config.listTests || config.listTags ||
         config.listReporters || config.listListeners;
}

int act(int argc, char** argv, const Machine& machine) {
  try {
    // Never destroyed: freeing thousands of tests is a large part of a short process.
    static Catch::Session& session = *new Catch::Session;
    strip_function_tags();
    if (!read_command_line(session, argc, argv)) return exit_bad_input;
    if (options().judges) {
      judge_stored_failures();
      return exit_green;
    }
    if (options().lists_gpus) {
      // A run starts with this, to learn of bad input before its first test.
      load_known_issues(options());
      require_libraries_of_own_release();
      tested_toolchain();
      if (machine.open_device() == nullptr) std::puts("no gpu");
      machine.list_gpus();
      return exit_green;
    }
    if (only_informs(session.configData())) return session.run() == 0 ? exit_green : exit_bad_input;
    if (options().describes) {
      describe_tests(session);
      return exit_green;
    }
    if (options().hands_over) hand_over(argc, argv);
    require_libraries_of_own_release();
    return run_tests(session, machine.open_device);
  } catch (const std::exception& error) {
    print_error(error.what());
    return exit_bad_input;
  }
}

}  // namespace

int run_main(int argc, char** argv, const Machine& machine) {
  return for_git_bisect(act(argc, argv, machine));
}

}  // namespace cts
