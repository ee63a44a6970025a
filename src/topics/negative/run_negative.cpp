#include <algorithm>
#include <iterator>
#include <map>

#include "cts/catalog/releases.hpp"
#include "cts/gpu/device.hpp"
#include "cts/runner/options.hpp"
#include "cts/runner/case.hpp"
#include "cts/runner/toolchain.hpp"
#include "cts/text.hpp"
#include "negative.hpp"
#include "program.hpp"
#include "reproducer.hpp"

namespace cts::negative {
namespace {

std::string target() {
  const Device* const present = device_if_present();
  return present != nullptr ? present->target : tested_toolchain().architectures.front();
}

// A skip, if there is no point in asking the compiler about the API.
std::optional<Outcome> obstacle_to(const NegativeApi& api) {
  if (tested_toolchain().hip_version.empty())
    return skipped(Reason::no_hiprtc, "a build for NVIDIA has no hipRTC");
  // Finding this out from hipRTC would take half a second for each of the family's tests.
  const int first_clang = minimum_version("__scoped_atomic_", Type::u32).clang.first;
  if (api.family == "scoped" && std::stoi(tested_toolchain().compiler_version) < first_clang) {
    return skipped(Reason::function_absent,
                   concat("the __scoped_atomic_* builtins came with clang ", first_clang));
  }
  if (api.family == "wrapper" && options().replaces_kernels()) {
    if (const auto complaint = complaint_about_headers(target())) {
      return skipped(Reason::headers_unusable,
                     "the compiler cannot use the installed headers: " + *complaint);
    }
  }
  return std::nullopt;
}

Parameters whole(const NegativeApi& api, std::string_view calls) {
  return Parameters(api.function).add_word("call", calls);
}

Program program_of(std::vector<NegativeApi> apis) {
  const bool has_wrapper = std::ranges::count(apis, "wrapper", &NegativeApi::family) > 0;
  // hipRTC gets its header as in a user's program, unless only other builtins than
  // HIP's, or only one, are in question.
  const bool with_header = has_wrapper || (apis.size() > 1 && apis[0].family == "builtin" &&
                                           !options().replaces_kernels());
  const auto compiler = options().replaces_kernels() ? clang_compiler : hiprtc_compiler;
  return {std::move(apis), negative_sources(),
          compiler(target(), with_header ? BuiltinHeader::needed : BuiltinHeader::unneeded)};
}

// The fences count as a family of their own.
std::string family_of(const NegativeApi& api) { return api.is_fence ? "fence" : api.family; }

// Kept for the whole run, because compiling takes the time. An empty family stands for all.
Program& shared_program(const std::string& family) {
  static std::map<std::string, Program> programs;
  if (!programs.contains(family)) {
    std::vector<NegativeApi> apis;
    std::ranges::copy_if(negative_apis(), std::back_inserter(apis), [&](const NegativeApi& api) {
      return (family.empty() || family_of(api) == family) && !obstacle_to(api);
    });
    programs.emplace(family, program_of(std::move(apis)));
  }
  return programs.at(family);
}

Reproducer first_call_that_crashes(const NegativeApi& api, const Outcome& failure) {
  std::vector<Source> sources;
  for (const EmbeddedFile& file : negative_sources()) sources.push_back(parse_source(file));
  const Compiler compile = clang_compiler(
      target(), api.family == "wrapper" ? BuiltinHeader::needed : BuiltinHeader::unneeded);
  for (const std::string& stem : api.sources) {
    const Source& source = source_named(sources, stem);
    for (const MarkedLine& line : source.marked) {
      Reproducer reproducer =
          reproducer_of(api, source_named(sources, "prelude"), source, line, failure);
      try {
        compile(reproducer.source);
      } catch (const CompilerCrash&) {
        return reproducer;
      }
    }
  }
  return no_reproducer("no one call crashes the compiler; use its replay");
}

using Check = std::function<Outcome()>;

// A program of several APIs may crash the compiler for another's sake, so `alone` has the last
// word.
void run_check(const NegativeApi& api, const Parameters& parameters, const Check& check,
               const Check& alone = {}) {
  const CaseBody body = [&](std::uint64_t /*seed*/) {
    std::string complaint;
    for (const Check& each : {check, alone}) {
      try {
        if (each) return each();
      } catch (const CompilerCrash& crash) {
        complaint = crash.what();
      }
    }
    Outcome crash = failed(FailureKind::compiler_crash, "the compiler crashed: " + complaint);
    crash.reproducer = [&api, crash] { return first_call_that_crashes(api, crash); };
    return crash;
  };
  if (!options().replaces_kernels()) return run_case(parameters, body);
  Toolchain used = tested_toolchain();
  used.architectures = {target()};
  run_case(parameters, used, body);
}

bool is_skipped(const NegativeApi& api) {
  const std::optional<Outcome> skip = obstacle_to(api);
  if (skip) run_check(api, whole(api, "every call"), [&] { return *skip; });
  return skip.has_value();
}

}  // namespace

void run_negative_cases(const NegativeApi& api) {
  if (is_skipped(api)) return;
  Program program = program_of({api});
  for (const NegativeCase& one : program.cases_of(api.name))
    run_check(api, one.parameters, one.check);
}

void run_negative_cases_in_family(const NegativeApi& api) {
  if (is_skipped(api)) return;
  const std::vector<NegativeCase> cases = shared_program(family_of(api)).cases_of(api.name);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    run_check(api, cases[i].parameters, cases[i].check,
              [&] { return program_of({api}).cases_of(api.name)[i].check(); });
  }
}

void run_negative_control(const NegativeApi& api) {
  if (is_skipped(api)) return;
  run_check(
      api, whole(api, "valid calls"), [&] { return shared_program({}).check_control(api.name); },
      [&] { return program_of({api}).check_control(api.name); });
}

}  // namespace cts::negative
