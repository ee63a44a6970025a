#include "runner/execution/run.hpp"

#include <algorithm>
#include <mutex>

#include "cts/text.hpp"
#include "runner/execution/schedule.hpp"
#include "runner/tests/catch_reports.hpp"

namespace cts {
namespace {

bool asks_for_waves_of_64(const Toolchain& toolchain) {
  bool asks = false;
  for (const std::string& flag : flags_of(toolchain)) {
    if (flag.ends_with("wavefrontsize64")) asks = flag == "-mwavefrontsize64";
  }
  return asks;
}

void open_device(Setup& setup, Machine& machine) {
  Watchdog::expect_progress(std::max(setup.options.deadline_seconds, Options().deadline_seconds));
  try {
    Device device = machine.open_device(setup.options);
    // HIP reports the default of the GPU, but the kernels get what they were compiled for.
    if (asks_for_waves_of_64(setup.toolchain)) device.wave_size = 64;
    if (!device.simulated) machine.try_device(device);
    setup.device_if_present = device;
  } catch (const DeviceError& error) {
    setup.why_no_device = concat("the GPU does not respond: ", error.what());
  } catch (const std::runtime_error& error) {
    setup.why_no_device = error.what();
  }
  Watchdog::expect_progress(0);
}

Options for_quick_pass(Options options) {
  options.level = Level::quick;
  options.iterations = options.iterations_if_costly = 1;
  return options;
}

}  // namespace

int run_tests(Catch::Session& session, const Options& options, bool bisects, Machine& machine,
              ReproducerWriter write_reproducer) {
  std::FILE* const console = choose_reporters(session.configData());
  const bool has_driver = options.action == Options::Action::work;
  const Work work = has_driver ? read_work() : Work{};
  const Selection selection =
      has_driver ? select_by_names(work.tests) : select_by_filters(session, options);
  const std::set<std::string> names = selection.names();
  const Toolchain toolchain = tested_toolchain(options);
  const Options for_cases = work.only_quick ? for_quick_pass(options) : options;
  Setup setup{for_cases, toolchain, names};
  Recorder recorder(setup, options, selection, work.record, console);

  const auto conclude = [&](Gate gate) {
    try {
      if (!selection.share.empty()) {
        write_catch_reports(session, [&](const auto& test) { return recorder.outcome_of(test); });
      }
    } catch (const BadInput& error) {
      gate = recorder.refuse(error.what());
    }
    return bisects ? gate.code_for_git_bisect() : gate.exit_code;
  };
  const auto die = [&](const Death& death) {
    static std::mutex& first_only = *new std::mutex;
    first_only.lock();
    const int code = conclude(recorder.end_with(death));
    std::fflush(nullptr);
    std::_Exit(code);
  };

  try {
    const SignalStack stack;
    const Watchdog watchdog(die);
    open_device(setup, machine);
    if (work.needs_gpu && !setup.device_if_present) throw NoDevice(setup.why_no_device);
    recorder.begin();
    Schedule schedule(setup, work, machine, recorder,
                      {write_reproducer, die, session.config().abortAfter()});
    if (options.replaces_kernels()) schedule.compile_ahead(selection.share);
    schedule.run(selection.share);
  } catch (const std::exception& error) {
    return conclude(recorder.refuse(error.what()));
  }
  return conclude(recorder.end());
}

}  // namespace cts
