#include <algorithm>
#include <iterator>
#include <map>

#include "cts/device.hpp"
#include "cts/negative.hpp"
#include "cts/run_case.hpp"
#include "cts/toolchain.hpp"
#include "program.hpp"

namespace cts {
namespace {

// Kept for the whole run: compiling takes the time, and a family's tests share one program.
Program& program_named(const std::string& name) {
  static std::map<std::string, Program> programs;
  if (const auto found = programs.find(name); found != programs.end()) return found->second;

  std::vector<NegativeApi> apis;
  std::ranges::copy_if(negative_apis(), std::back_inserter(apis),
                       [&](const NegativeApi& api) { return api.program == name; });
  const Device* const present = device_if_present();
  const std::string target =
      present != nullptr ? present->target : toolchain().architectures.front();
  return programs.try_emplace(name, apis, negative_sources(), hiprtc_compiler(target))
      .first->second;
}

}  // namespace

void run_negative_cases(const NegativeApi& api) {
  for (const NegativeCase& one : program_named(api.program).cases_of(api.name)) {
    run_case(one.name, [&](std::uint64_t /*seed*/) { return one.check(); });
  }
}

}  // namespace cts
