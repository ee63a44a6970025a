// --explain. The hidden tests only run kernels, in a hipsim of their own whose output is judged.
#include <fstream>
#include <set>

#include "races.hpp"
#include "support.hpp"

namespace {

using Names = std::multiset<std::string>;

void run_race(void (*kernel)(u32*), int launches = 3) {
  for (int launch = 0; launch < launches; ++launch) {
    run(kernel, {race_blocks, race_threads}, DeviceArray<u32>(race_words));
  }
}

Process explain(const std::string& tests) { return run_test(tests, "--memory weak --explain"); }

// The comment at the end of a line of races.hip.
std::string comment_of(int number) {
  std::ifstream file(SOURCE_DIRECTORY "/races.hip");
  std::string line;
  while (number-- > 0) std::getline(file, line);
  const std::size_t comment = line.find("  // ");
  return comment == std::string::npos ? line : line.substr(comment + 5);
}

// A report has to name two lines with the same comment. It then counts as that comment.
Names blamed_by(const Process& process) {
  std::vector<int> lines;
  const std::string& text = process.output;
  for (std::size_t at = 0; (at = text.find("source:", at)) != std::string::npos;) {
    at = text.find('\n', at);
    lines.push_back(std::stoi(text.substr(text.rfind(':', at) + 1)));
  }
  Names names;
  for (std::size_t i = 0; i + 1 < lines.size(); i += 2) {
    CHECK(lines[i] != lines[i + 1]);
    CHECK(comment_of(lines[i]) == comment_of(lines[i + 1]));
    names.insert(comment_of(lines[i]));
  }
  return names;
}

Names names_of(const std::vector<Race>& races) {
  Names names;
  for (const Race& race : races) names.insert(race.name);
  return names;
}

}  // namespace

TEST_CASE("races in global memory", "[.]") {
  for (const Race& race : races_in_global_memory(architecture())) run_race(race.wrong);
}

TEST_CASE("races in LDS", "[.]") {
  for (const Race& race : races_in_lds(architecture())) run_race(race.wrong);
}

TEST_CASE("no races", "[.]") {
  for (const auto& races :
       {races_in_global_memory(architecture()), races_in_lds(architecture()), harmless_races()}) {
    for (const Race& race : races) run_race(race.right);
  }
}

TEST_CASE("a failure with relaxed atomics", "[.]") {
  run_race(hand_off_relaxed, 10);
  FAIL("on purpose");
}

TEST_CASE("a crash on a stale value", "[.]") { run_race(crash_on_stale_value); }

TEST_CASE("--explain compares every byte of an access") {
  const Process process = explain("races in global memory");
  CAPTURE(process.output);
  CHECK(blamed_by(process) == names_of(races_in_global_memory(architecture())));
  CHECK(process.says("store of 0x3ff0000000000000:"));
  CHECK_FALSE(process.says("leaves out"));
}

TEST_CASE("--explain names both accesses of a race in LDS") {
  const Process process = explain("races in LDS");
  CAPTURE(process.output);
  CHECK(blamed_by(process) == names_of(races_in_lds(architecture())));
  CHECK(process.says("No barrier or atomic orders that"));
  CHECK(process.says("without waiting for this store"));
}

TEST_CASE("--explain says nothing about right code") {
  const Process process = explain("no races");
  CAPTURE(process.output);
  CHECK(process.status == 0);
  CHECK_FALSE(process.says("hipsim:"));
}

TEST_CASE("--explain names stale atomic loads if the program fails") {
  const Process process = explain("a failure with relaxed atomics");
  CAPTURE(process.output);
  CHECK(process.says("the program failed"));
  CHECK(blamed_by(process) == Names{"relaxed"});
}

TEST_CASE("--explain names a stale load before hipsim stops at its consequence") {
  const Process process = explain("a crash on a stale value");
  CAPTURE(process.output);
  CHECK(process.status != 0);
  CHECK(blamed_by(process) == Names{"crash"});
}

TEST_CASE("--explain says when it leaves reports out, and does not change the run") {
  const auto instructions = [](const Process& process) {
    const std::size_t end = process.output.find(" wave instructions");
    REQUIRE(end != std::string::npos);
    return std::stoull(process.output.substr(process.output.rfind(' ', end - 1)));
  };
  const Process process = run_test("races in*", "--memory weak --stats --explain");
  CAPTURE(process.output);
  CHECK(blamed_by(process).size() == 8);
  CHECK(process.says("leaves out the rest"));
  CHECK(instructions(process) == instructions(run_test("races in*", "--memory weak --stats")));
}
