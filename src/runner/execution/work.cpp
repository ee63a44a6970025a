#include "runner/execution/work.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cts/runner/main.hpp"
#include "cts/text.hpp"

namespace cts {

Work read_work() {
  const nlohmann::json given = nlohmann::json::parse(concat(std::cin.rdbuf()), nullptr, false);
  if (!given.is_object()) {
    throw BadInput("the executable got no tests; a launcher must pass standard input on");
  }
  Work work{.tests = given.at("tests"),
            .record = given.at("record"),
            .only_compiles = given.at("only_compiles"),
            .only_unended = given.at("only_unended"),
            .needs_gpu = given.at("needs_gpu"),
            .earlier = {},
            .seconds = {},
            .only_quick = given.at("only_quick"),
            .round = given.at("round")};
  if (!given.at("seconds").is_null()) work.seconds = given.at("seconds");
  for (const auto& [test, cases] : given.at("earlier").items()) {
    for (const auto& [name, state] : cases.items()) {
      Work::Earlier& earlier = work.earlier[test][name] = {{}, state.at("ran"), state.at("failed")};
      if (!state.at("next").is_null()) earlier.next_iteration = state.at("next");
    }
  }
  return work;
}

std::string data_directory() {
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
  return program.parent_path().parent_path() / "share/hip-atomics-cts";
}

void hand_over_to_driver(int argc, char** argv) {
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
  const std::filesystem::path tree = program.parent_path().parent_path();
  std::vector<std::string> words = {data_directory() + "/scripts/run-tests", "--tree", tree,
                                    "--executable", program};
  words.insert(words.end(), argv + 1, argv + argc);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  execv(arguments.front(), arguments.data());
  throw BadInput(
      concat("--device-index all and --duration need ", words.front(), ": ", std::strerror(errno)));
}

}  // namespace cts
