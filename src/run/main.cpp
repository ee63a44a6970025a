#include <catch2/catch_session.hpp>

#include "catch_bridge.hpp"
#include "command_line.hpp"
#include "cts/device.hpp"
#include "run.hpp"
#include "tags.hpp"

namespace {

bool only_informs(const Catch::ConfigData& config) {
  return config.showHelp || config.libIdentify || config.listTests || config.listTags ||
         config.listReporters || config.listListeners;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    Catch::Session session;
    cts::restore_builtin_tags();
    if (!cts::read_command_line(session, argc, argv)) return cts::exit_bad_input;
    if (only_informs(session.configData())) {
      return session.run() == 0 ? cts::exit_green : cts::exit_bad_input;
    }
    return cts::run_tests(session, cts::device_if_present);
  } catch (const std::exception& error) {
    cts::print_error(error.what());
    return cts::exit_bad_input;
  }
}
