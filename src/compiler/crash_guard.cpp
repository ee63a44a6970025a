// The build's compiler launcher, which leaves out the kernels that crash the compiler.
//
// usage: cts-crash-guard CACHE_DIR COMPILER [OTHER_LAUNCHER...] COMPILER ARGUMENT...
//
// The unit is compiled again with CTS_CRASHED_KERNELS defined as the keys of those kernels, or with
// CTS_CRASHED_UNIT if they cannot be told apart. CTS_CRASH_CAUSES has what the compiler said of
// each. The suite reports their cases as failures.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>

#include "crash_search.hpp"
#include "cts/cache.hpp"
#include "cts/commands.hpp"
#include "cts/errors.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

namespace fs = std::filesystem;

// A build has no --deadline, and a unit for many architectures can take many minutes.
constexpr double seconds_for_a_call = 3600;

std::string word_after(const Command& command, const std::string& option) {
  const auto found = std::ranges::find(command, option);
  if (command.end() - found < 2) throw BadInput("the compiler's arguments lack " + option);
  return found[1];
}

std::string header_for(const Culprits& culprits) {
  std::string keys;
  std::string causes;
  for (const auto& [key, ending] : culprits) {
    keys += concat(keys.empty() ? "" : ",", key);
    causes += concat(causes.empty() ? "" : ",", std::quoted(ending.cause()));
  }
  return concat("#define CTS_CRASHED_KERNELS ", keys, "\n#define CTS_CRASH_CAUSES ", causes, '\n');
}

class Unit {
 public:
  Unit(const std::string& caches, Command launcher, const Command& command)
      : launcher_(std::move(launcher)),
        command_(with(command, {"-fno-crash-diagnostics"})),
        source_(word_after(command, "-c")),
        header_(word_after(command, "-o") + ".crashed.h"),
        caches_(
            concat(caches, '/', digest_of(stamp_of(command.front()) + lines_of(command)), '/')) {}

  [[nodiscard]] Finished guarded_compile() const {
    // Only a unit that has crashed this compiler before is preprocessed.
    if (fs::exists(caches_)) {
      for (const std::string& header : cache().read_all(".h")) {
        if (Finished result = compile_without(header); result.status == 0) return result;
      }
    }
    Finished result = run_(with(launcher_, command_));
    if (result.status == 0) return result;

    // A back end can also give up with a plain error. A source error yields no keys.
    if (const Culprits culprits = crashing_kernels(run_, command_); !culprits.empty()) {
      const std::string header = header_for(culprits);
      result = compile_without(header);
      if (result.status == 0) cache().add(header, ".h");
    }
    if (!result.crashed()) return result;

    Finished emptied = compile_with(concat("#define CTS_CRASHED_UNIT\n#define CTS_CRASH_CAUSES ",
                                           std::quoted(result.cause()), '\n'));
    emptied.errors += concat(result.errors, source_.filename().string(),
                             ": the compiler crashes on this unit as a whole, and all of its cases "
                             "will report it\n");
    return emptied;
  }

 private:
  [[nodiscard]] Cache cache() const {
    const Command command = without_outputs(command_);
    const std::string identity = identity_of(run_, with(command, {"-c"}));
    return {caches_ + digest_of(identity + run_(with(command, {"-E"})).output),
            "CTS_CRASH_CACHE_DIR"};
  }

  [[nodiscard]] Finished compile_with(const std::string& header) const {
    if (!(std::ofstream(header_) << header << std::flush)) {
      throw MachineError("cannot write " + header_);
    }
    // A header written during the compile would make the object look out of date.
    fs::last_write_time(header_, fs::last_write_time(source_));
    return run_(with(with(launcher_, command_), {"-include", header_}));
  }

  [[nodiscard]] Finished compile_without(const std::string& header) const {
    Finished result = compile_with(header);
    if (result.status != 0) return result;
    const std::size_t count = split(between(header, "KERNELS ", "\n"), ",").size();
    result.errors += concat(source_.filename().string(), ": the compiler crashes on ", count,
                            count == 1 ? " kernel" : " kernels", ", whose cases will report it\n");
    return result;
  }

  Invoker run_{seconds_for_a_call};
  Command launcher_;
  Command command_;
  fs::path source_;
  std::string header_;
  std::string caches_;  // one for each state of the source and the compiler's options
};

bool compiles(const Command& arguments) {
  const auto start = arguments.size() < 3
                         ? arguments.end()
                         : std::find(arguments.begin() + 2, arguments.end(), arguments[1]);
  if (start == arguments.end()) throw BadInput("expected CACHE_DIR COMPILER [LAUNCHER...] COMMAND");
  const Command command(start, arguments.end());
  // -Werror is applied here, so that builds with and without it share their cached objects.
  const Command lenient = without(command, {"-Werror"});
  const Finished result =
      Unit(arguments[0], {arguments.begin() + 2, start}, lenient).guarded_compile();
  std::cout << result.output;
  std::cerr << result.errors;
  if (lenient != command && contains(result.errors, "warning: ")) {
    std::cerr << "error: the warnings above are errors [-Werror]\n";
    return false;
  }
  return result.status == 0;
}

}  // namespace
}  // namespace cts

int main(int argc, char** argv) {
  try {
    return cts::compiles({argv + 1, argv + argc}) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "cts-crash-guard: error: " << error.what() << '\n';
    return 2;
  }
}
