#include "serve.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <iostream>
#include <sstream>

#include "cts/runner/errors.hpp"
#include "cts/runner/main.hpp"
#include "cts/text.hpp"

namespace cts {

std::optional<Request> next_request(Run& run) {
  std::cout.flush();
  run.print(concat("hip-atomics-cts is ready: ", run.state_json(), '\n'));
  std::string line;
  if (!std::getline(std::cin, line)) return std::nullopt;
  std::istringstream fields(line);
  Request request;
  std::string seconds;
  fields >> request.turn.round >> seconds;
  std::getline(fields.ignore(), request.turn.after_case, '\t');
  for (std::string test; std::getline(fields, test, '\t');) request.tests.push_back(test);
  if (seconds == "rehearse") request.kind = Request::Kind::rehearse;
  if (seconds == "ahead") request.kind = Request::Kind::run_ahead;
  if (request.tests.empty() && request.kind != Request::Kind::run_ahead) {
    throw BadInput(concat("cannot understand the request '", line, "'"));
  }
  if (request.kind == Request::Kind::run) request.turn.seconds = std::stod(seconds);
  return request;
}

std::string data_directory() {
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
  return program.parent_path().parent_path() / "share/hip-atomics-cts";
}

void hand_over(int argc, char** argv) {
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
