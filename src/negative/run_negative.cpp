#include <algorithm>
#include <iterator>
#include <map>

#include "cts/device.hpp"
#include "cts/negative.hpp"
#include "cts/run_case.hpp"
#include "cts/toolchain.hpp"
#include "cts/version.hpp"
#include "program.hpp"

namespace cts {
namespace {

// Why there is no point in asking hipRTC about the API; empty if there is.
std::string obstacle_to(const NegativeApi& api) {
  if (toolchain().hip_version.empty()) return "a build for NVIDIA has no hipRTC";
  // Finding this out from hipRTC would take half a second for each of the family's tests.
  if (api.family == "scoped" && VersionRange("<18").contains(toolchain().compiler_version)) {
    return "the __scoped_atomic_* builtins came with clang 18";
  }
  return {};
}

Program program_of(std::vector<NegativeApi> apis, BuiltinHeader header) {
  const Device* const present = device_if_present();
  const std::string target =
      present != nullptr ? present->target : toolchain().architectures.front();
  return {std::move(apis), negative_sources(), hiprtc_compiler(target, header)};
}

// Kept for the whole run, because compiling takes the time. An empty family stands for all.
Program& shared_program(const std::string& family) {
  static std::map<std::string, Program> programs;
  if (!programs.contains(family)) {
    std::vector<NegativeApi> apis;
    std::ranges::copy_if(negative_apis(), std::back_inserter(apis), [&](const NegativeApi& api) {
      return (family.empty() || api.family == family) && obstacle_to(api).empty();
    });
    programs.emplace(family, program_of(std::move(apis), BuiltinHeader::needed));
  }
  return programs.at(family);
}

bool is_skipped(const NegativeApi& api) {
  const std::string obstacle = obstacle_to(api);
  if (obstacle.empty()) return false;
  run_case("every call", [&](std::uint64_t /*seed*/) { return skipped(obstacle); });
  return true;
}

void run_cases(Program& program, const NegativeApi& api) {
  for (const NegativeCase& one : program.cases_of(api.name)) {
    run_case(one.name, [&](std::uint64_t /*seed*/) { return one.check(); });
  }
}

}  // namespace

void run_negative_cases(const NegativeApi& api) {
  if (is_skipped(api)) return;
  Program program =
      program_of({api}, api.family == "wrapper" ? BuiltinHeader::needed : BuiltinHeader::unneeded);
  run_cases(program, api);
}

void run_negative_cases_in_family(const NegativeApi& api) {
  if (!is_skipped(api)) run_cases(shared_program(api.family), api);
}

void run_negative_control(const NegativeApi& api) {
  if (is_skipped(api)) return;
  run_case("valid calls",
           [&](std::uint64_t /*seed*/) { return shared_program({}).check_control(api.name); });
}

}  // namespace cts
