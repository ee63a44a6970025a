#include <algorithm>
#include <iterator>
#include <map>

#include "cts/catalog/releases.hpp"
#include "cts/gpu/device.hpp"
#include "cts/runner/run_case.hpp"
#include "cts/runner/toolchain.hpp"
#include "cts/text.hpp"
#include "negative.hpp"
#include "program.hpp"

namespace cts::negative {
namespace {

// A skip, if there is no point in asking hipRTC about the API.
std::optional<Outcome> obstacle_to(const NegativeApi& api) {
  if (tested_toolchain().hip_version.empty())
    return skipped(Reason::no_hiprtc, "a build for NVIDIA has no hipRTC");
  // Finding this out from hipRTC would take half a second for each of the family's tests.
  const int first_clang = minimum_version("__scoped_atomic_", Type::u32).clang.first;
  if (api.family == "scoped" && std::stoi(tested_toolchain().compiler_version) < first_clang) {
    return skipped(Reason::function_absent,
                   concat("the __scoped_atomic_* builtins came with clang ", first_clang));
  }
  return std::nullopt;
}

Parameters whole(const NegativeApi& api, std::string_view calls) {
  return Parameters().function(api.api).add_word("call", calls);
}

Program program_of(std::vector<NegativeApi> apis, BuiltinHeader header) {
  const Device* const present = device_if_present();
  const std::string target =
      present != nullptr ? present->target : tested_toolchain().architectures.front();
  return {std::move(apis), negative_sources(), hiprtc_compiler(target, header)};
}

// Kept for the whole run, because compiling takes the time. An empty family stands for all.
Program& shared_program(const std::string& family) {
  static std::map<std::string, Program> programs;
  if (!programs.contains(family)) {
    std::vector<NegativeApi> apis;
    std::ranges::copy_if(negative_apis(), std::back_inserter(apis), [&](const NegativeApi& api) {
      return (family.empty() || api.family == family) && !obstacle_to(api);
    });
    programs.emplace(family, program_of(std::move(apis), BuiltinHeader::needed));
  }
  return programs.at(family);
}

bool is_skipped(const NegativeApi& api) {
  const std::optional<Outcome> skip = obstacle_to(api);
  if (skip) run_case(whole(api, "every call"), [&](std::uint64_t /*seed*/) { return *skip; });
  return skip.has_value();
}

void run_cases(Program& program, const NegativeApi& api) {
  for (const NegativeCase& one : program.cases_of(api.name)) {
    run_case(one.parameters, [&](std::uint64_t /*seed*/) { return one.check(); });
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
  run_case(whole(api, "valid calls"),
           [&](std::uint64_t /*seed*/) { return shared_program({}).check_control(api.name); });
}

}  // namespace cts::negative
