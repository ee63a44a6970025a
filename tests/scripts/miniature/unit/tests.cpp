// A few tests with the real suite's kinds of names and tags. Variables make them go wrong:
//
//   MISHAP                     what happens, in the test MISHAP_IN or else in Unit_min;
//                              MISHAP_CASE and MISHAP_GPU narrow it
//   PLOT                       more of them, each as " SEED:MISHAP " or " SEED@GPU:MISHAP "
//   KILL_RUN_IN, _BEFORE       a test in or before whose case ctest or run-tests is killed too
//   DIE_BEFORE                 a test before whose case this process alone is killed
//   PEER                       "works" or "function-absent"; otherwise there is no second GPU
//   MEET                       how many cases of Unit_shared have to start before any ends
//   RACE                       a case that is wrong at once, but only beside others
//   SLOW                       the letters of the cases that take long beside others
//   TRACE, SEEDS               files to which each case adds what it did, and its seed
//   PHASES                     a file to which each of [many] adds its phase, as it starts and ends
//   LEVELS                     a file to which each case adds its level, and whether it is alone
//   WEDGED                     the file that the mishap "wedge" leaves; see fake_machine.hpp
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "cts/text.hpp"
#include "cts/words.hpp"
#include "tests/runner/fake_machine.hpp"
#include "unit/table_test.hpp"

namespace cts {
namespace {

void append(const char* file, const std::string& line) {
  std::ofstream(variable(file), std::ios::app) << line + '\n';
}

void kill_run() {
  kill(getppid(), SIGKILL);
  std::raise(SIGKILL);
}

Outcome meet(std::string_view mishap, const Context& context) {
  if (mishap == "wedge") append("WEDGED", "");
  if (mishap == "hip-error" || mishap == "wedge") FakeMachine::spoiled = true;
  if (FakeMachine::spoiled) throw DeviceError("illegal memory access");
  if (mishap == "killed" || (mishap == "killed-beside" && context.shares_gpu)) std::raise(SIGKILL);
  if (mishap == "abort" || (mishap == "abort-beside" && context.shares_gpu)) std::abort();
  if (mishap == "segfault-beside" && context.shares_gpu) std::raise(SIGSEGV);
  while (mishap == "hang") pause();
  if (mishap == "no-memory") throw std::bad_alloc();
  if (mishap == "bad-input") throw BadInput("the input is bad");
  if (mishap == "trouble") throw MachineError("the compiler was killed");
  if (mishap == "dies-on-exit") std::atexit([] { std::raise(SIGKILL); });
  if (mishap == "absent") return skipped(Reason::no_compiler, "there is no compiler");
  if (mishap == "stray") return failed(FailureKind::stray_write, "a guard changed");
  if (mishap == "unbuilt") return failed(FailureKind::compiler_crash, "the compiler crashed");
  return mishap == "wrong" ? failed(FailureKind::wrong_return, "lane 3 is wrong") : passed(1);
}

std::string mishap_of(const std::string& test, const std::string& name, int gpu, Seed seed) {
  const std::string plot = variable("PLOT");
  for (const std::string& key : {concat(' ', seed, ':'), concat(' ', seed, '@', gpu, ':')}) {
    if (contains(plot, key)) return std::string(between(plot, key, " "));
  }
  const bool is_here = variable("MISHAP_IN", "Unit_min") == test &&
                       variable("MISHAP_CASE", name) == name &&
                       variable("MISHAP_GPU", concat(gpu)) == concat(gpu);
  return is_here ? variable("MISHAP") : "";
}

Outcome evaluate(const std::string& test, const std::string& name, Context& context, Seed seed) {
  const int gpu = context.gpu().index;
  if (variable("KILL_RUN_IN") == test) kill_run();
  if (test == "Unit_peer" && variable("PEER") != "works") {
    return variable("PEER").empty() ? skipped(Reason::no_peer, "needs two GPUs")
                                    : skipped(Reason::function_absent, "HIP lacks it");
  }
  static std::atomic<int> started = 0;
  if (test == "Unit_shared" && context.shares_gpu) {
    for (++started; started < std::stoi(variable("MEET", "0"));) usleep(1000);
  }
  if (variable("RACE") == name && context.shares_gpu) return meet("wrong", context);
  usleep(std::stoi(variable("CASE_MILLISECONDS", "0")) * 1000);
  if (context.shares_gpu && contains(variable("SLOW"), name)) usleep(300'000);
  const std::string mishap = mishap_of(test, name, gpu, seed);
  append("TRACE",
         concat(test, '\t', mishap.empty() ? "passed" : mishap, '\t', name, '\t', seed, '\t', gpu));
  append("SEEDS", std::to_string(seed));
  append("LEVELS",
         concat(name_of(context.options.level), context.shares_gpu ? " beside others" : " alone"));
  if (test == "Unit_costly") context.longest_launch = 0.25;
  return meet(mishap, context);
}

Case case_of(const std::string& test, const std::string& name, Sharing sharing) {
  return {named(name),
          {.kernel = KernelId{"values", std::hash<std::string>()(name)},
           .sharing = sharing,
           .is_costly = test == "Unit_costly"},
          std::bind_front(evaluate, test, name)};
}

CaseLister lister_of(const std::string& test, const std::vector<std::string>& names = {"only"},
                     Sharing sharing = Sharing::alone) {
  return [=](const Setup& /*setup*/) {
    if (variable("KILL_RUN_BEFORE") == test) kill_run();
    if (variable("DIE_BEFORE") == test) std::raise(SIGKILL);
    std::vector<Case> cases;
    cases.reserve(names.size());
    for (const std::string& name : names) cases.push_back(case_of(test, name, sharing));
    return cases;
  };
}

void add(const std::string& test, const std::string& tags) {
  register_test(test, tags, lister_of(test));
}

// Every 25th belongs to one of the later phases.
std::vector<Case> one_of_many(int number, const Setup& /*setup*/) {
  const int phase = number % 25 == 0 ? number / 25 % 3 + 1 : 0;
  std::vector cases = {case_of(concat("Many_", number), "first", Sharing::with_any)};
  if (phase > 0) cases.push_back(case_of(concat("Many_", number), "later", Sharing(phase)));
  for (Case& each : cases) {
    each.run = [phase, run = each.run](Context& context, Seed seed) {
      const std::string state = concat(phase, context.shares_gpu ? " beside others" : " alone");
      append("PHASES", state);
      usleep(500);
      append("PHASES", state);
      return run(context, seed);
    };
  }
  return cases;
}

[[maybe_unused]] const bool registered = [] {
  for (const char* type : {"int", "unsigned long", "float"}) {
    add(concat("Unit_add - ", type), "[atomics][atomicAdd][rmw]");
  }
  add("Unit_add_system", "[atomics][atomicAdd_system][rmw]");
  add("Unit_min", "[atomics][atomicMin][edge]");
  add("Unit_peer", "[atomics][multigpu]");
  add("Unit_slow", "[atomics][.benchmark]");
  add("Unit_costly", "[atomics][.]");
  add("Allocates_1", "[.managed]");
  add("Allocates_2", "[.managed]");
  const std::vector<std::string> five = {"a", "b", "c", "d", "e"};
  register_test("Unit_long", "[atomics][.]", lister_of("Unit_long", five));
  register_test("Unit_shared", "[atomics][.]", lister_of("Unit_shared", five, Sharing::with_any));
  for (int number = 0; number < 6; ++number) {
    const std::string test = concat("Drawn_", number);
    register_test(test, "[.drawn]", lister_of(test, five, Sharing(std::max(number - 2, 0))));
  }
  for (int number = 0; number < 1000; ++number) {
    register_test(concat("Many_", number), "[.many]", std::bind_front(one_of_many, number));
  }
  return true;
}();

Device open_device(const Options& options) {
  if (variable("DEAD_GPU") == concat(options.device_index)) {
    throw NoDevice("the GPU has fallen off the bus");
  }
  const std::string simulated = variable("HIPSIM_ARCH");
  return {.index = options.device_index,
          .name = "Fake GPU",
          .target = simulated.empty() ? "gfx942" : simulated,
          .simulated = !simulated.empty(),
          .pci_address = concat("0000:0", options.device_index, ":00.0"),
          .simulated_memory = simulated.empty() ? "" : variable("CTS_SIM_MEMORY", "weak")};
}

}  // namespace
}  // namespace cts

int main(int argc, char** argv) { return cts::FakeMachine(cts::open_device).run(argc, argv); }
