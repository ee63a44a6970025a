#include <catch2/catch_session.hpp>
#include <iostream>

#include "catch_bridge.hpp"
#include "command_line.hpp"
#include "cts/device.hpp"
#include "cts/gpus.hpp"
#include "run.hpp"
#include "tags.hpp"

namespace {

bool only_informs(const Catch::ConfigData& config) {
  return config.showHelp || config.libIdentify || config.listTests || config.listTags ||
         config.listReporters || config.listListeners;
}

// register.cmake reads these lines.
void list_gpus() {
  const cts::GpuPool pool = cts::gpu_pool();
  for (const int index : pool.indices) std::cout << "gpu " << index << '\n';
  if (pool.indices.size() > 1 && pool.all_peers) std::cout << "all are peers\n";
}

}  // namespace

int main(int argc, char** argv) {
  try {
    // Never destroyed: freeing thousands of tests is a large part of a short process.
    static Catch::Session& session = *new Catch::Session;
    cts::restore_builtin_tags();
    if (!cts::read_command_line(session, argc, argv)) return cts::exit_bad_input;
    if (cts::only_lists_gpus()) {
      list_gpus();
      return cts::exit_green;
    }
    if (only_informs(session.configData())) {
      return session.run() == 0 ? cts::exit_green : cts::exit_bad_input;
    }
    return cts::run_tests(session, cts::device_if_present);
  } catch (const std::exception& error) {
    cts::print_error(error.what());
    return cts::exit_bad_input;
  }
}
