// The hipsim command and its options.
#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <filesystem>
#include <iostream>
#include <sstream>

#include "kernels.hpp"
#include "support.hpp"

TEST_CASE("Bad options are named") {
  using Row = std::pair<std::string, std::string>;
  const auto [arguments, message] = GENERATE(
      Row{"--arch gfx803 -- true", "unknown architecture 'gfx803'"},
      Row{"--arch gfx1030:xnack+ -- true", "gfx1030 has no feature 'xnack+'"},
      Row{"--devices 0 -- true", "--devices: expected a number from 1 to 16, not '0'"},
      Row{"--compute-units 0 -- true", "--compute-units: expected a number from 1 to 512"},
      Row{"--list-unsupported -- /bin/sh", "there is no GPU code"},
      Row{"--list-unsupported -- no-such-file", "no-such-file: "},
      Row{"--list-unsupported -- '" SOURCE_DIRECTORY "/module.hip'", "neither a code object nor"},
      Row{"--seed 1x -- true", "not '1x'"}, Row{"--seed -- true", "--seed needs a value"},
      Row{"--runtime cuda -- true", "--runtime: expected own or rocm, not 'cuda'"},
      Row{"--runtime rocm --devices 2 -- true", "--runtime rocm has one device"},
      Row{"--runtime rocm --arch gfx942:xnack+ -- true", "cannot do xnack+"},
      Row{"--fault none -- true", "unknown fault 'none'"},
      Row{"--memory relaxed -- true", "expected sequential or weak, not 'relaxed'"},
      Row{"--explain -- true", "--explain needs --memory weak"},
      Row{"--memory weak --fault late-stores -- true", "--fault needs --memory sequential"},
      Row{"--fast -- true", "unknown option '--fast'"}, Row{"--stats", "no program follows"},
      Row{"-- ./no-such-program", "cannot run ./no-such-program"});
  const Process process = run_hipsim(arguments);
  CAPTURE(process.output);
  CHECK(process.status == 2);
  CHECK(process.says(message));
}

TEST_CASE("The program gets the options in variables, and keeps its exit status") {
  const Process process = run_hipsim(
      "--arch gfx90a:xnack+ --seed 9 -- sh -c "
      "'echo $HIPSIM_ARCH,$HIPSIM_SEED,$HIPSIM_DEVICES; exit 3'");
  CHECK(process.output == "gfx90a:xnack+,9,\n");
  CHECK(process.status == 3);
}

TEST_CASE("--list-unsupported names all that hipsim lacks in a program, and nothing else") {
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  const auto list = [&](const std::string& target) {
    return run_hipsim("--arch " + target + " --list-unsupported -- /bin/sh '" + self + "'");
  };
  const Process process = list(architecture());
  CAPTURE(process.output);
  CHECK(process.status == 1);
  CHECK(process.says(" 1  v_lerp_u8 v0, v0, v0, v0  (unknown instruction)\n"));
  CHECK(process.says("(unknown operand 'src_shared_limit')\n"));
  CHECK(process.says("(unknown modifier 'mul')\n"));
  CHECK(process.says("comgr does not show it"));
  CHECK(process.says(" 2  .long 0xffffffff"));
  CHECK(std::ranges::count(process.output, '\n') == 5);
  if (!architecture().starts_with("gfx103")) CHECK(list("gfx1031").says("no code for gfx1031"));
}

TEST_CASE("print a schedule", "[.]") {
  const DeviceArray<u32> tickets(2048);
  run(take_tickets, {4, 128}, DeviceArray<u32>(1), tickets, 4);
  std::cout << "schedule:";
  for (const u32 ticket : tickets.read()) std::cout << ' ' << ticket;
}

TEST_CASE("The seed decides the schedule") {
  const auto schedule = [](const std::string& seed) {
    const std::string output = run_test("print a schedule", "--seed " + seed).output;
    return output.substr(output.find("schedule:"));
  };
  CHECK((schedule("5") == schedule("5")));
  CHECK((schedule("5") != schedule("6")));
}

TEST_CASE("--stats counts wave instructions") {
  const std::string output = run_test("print a schedule", "--stats").output;
  std::istringstream line(output.substr(output.find("hipsim: ")));
  std::string name;
  u64 count = 0;
  line >> name >> count;
  // At least 8 waves, each with 4 atomics and 4 stores.
  CHECK(count >= 64);
  CHECK(line.str().find(" wave instructions in ") != std::string::npos);
}

// hipsim-fault-tests has each fault by itself. These go through each kind of hook in real kernels.
TEST_CASE("A fault fails a test that passes without it, and is counted") {
  using Row = std::pair<std::string, std::string>;
  const auto [fault, victim] =
      GENERATE(Row{"lost-update", "Contended atomics lose nothing"},
               Row{"block-race", "Contended atomics lose nothing"},
               Row{"skipped-last-lane", "Atomics store and return the right values - u32"},
               Row{"ignored-barrier", "Barriers order shared memory"},
               Row{"late-stores", "Barriers order shared memory"},
               Row{"stale-loads", "Barriers order shared memory"},
               Row{"wrong-dpp-step", "A scan across lanes gives a serial order - i32"},
               Row{"torn-store", "64-bit accesses do not tear"},
               Row{"torn-load", "64-bit accesses do not tear"});
  const Process process = run_test(victim, "--stats --fault " + fault);
  CAPTURE(fault, process.output);
  CHECK(process.says("FAILED"));
  // A refusal would have ended the program before it printed the count.
  CHECK(process.says("changes by the fault: "));
  CHECK_FALSE(process.says("changes by the fault: 0"));
  CHECK(run_hipsim("--list-faults").says(fault + "  "));
}

TEST_CASE("A fault that changes nothing says so") {
  CHECK(run_test("print a schedule", "--stats --fault nan-wins").says("changes by the fault: 0"));
}
