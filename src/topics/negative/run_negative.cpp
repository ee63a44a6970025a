#include <algorithm>
#include <iterator>
#include <map>

#include "cts/catalog/releases.hpp"
#include "cts/compiler/compiler.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "negative.hpp"
#include "program.hpp"
#include "reproducer.hpp"

namespace cts::negative {
namespace {

std::string target_of(const Setup& setup) {
  return setup.device_if_present ? setup.device().target : setup.toolchain.architectures.front();
}

// hipRTC's compiler need not be of the same release as the build's.
const std::string& version_of_hiprtc(const std::string& target) {
  static const std::string version = [&] {
    const Compiler compile = hiprtc_compiler(target, BuiltinHeader::unneeded);
    const std::string log = compile("#pragma message(\"clang=\" __clang_version__)").log;
    const std::string_view said = between(log, "warning: clang=", " ");
    if (said.empty()) throw DeviceError("hipRTC cannot compile an empty program: " + log);
    return std::string(said.substr(0, said.find_first_not_of("0123456789.")));
  }();
  return version;
}

// The release of the clang that gives the diagnostics.
ReleaseNumber diagnosing_clang(const Setup& setup) {
  const bool is_hiprtc = !setup.options.replaces_kernels() && !setup.release.cuda;
  return is_hiprtc ? release_number(version_of_hiprtc(target_of(setup))) : setup.release.clang;
}

// Diagnostics need no GPU, so a builtin that only the newest targets have is compiled for one.
std::string target_of(const NegativeApi& api, const Setup& setup) {
  const std::string own = target_of(setup);
  const auto generations = minimum_version(api.name, Type::u32).generations;
  const auto has_it = [&](Generation each) { return std::ranges::count(generations, each) != 0; };
  const bool borrows = api.reason_for_absence && has_it(Generation::gfx1250) &&
                       !has_it(target_for(architecture_of(own)).generation) &&
                       diagnosing_clang(setup) >= ReleaseNumber{22, 1};
  return borrows ? "gfx1250" : own;
}

const cts::Compiler& clang_of(const NegativeApi& api, const Setup& setup) {
  return compiler_for(setup, target_of(api, setup));
}

// A skip, if there is no point in asking the compiler about the API.
std::optional<Outcome> obstacle_to(const NegativeApi& api, const Setup& setup) {
  if (setup.toolchain.hip_version.empty())
    return skipped(Reason::no_hiprtc, "a build for NVIDIA has no hipRTC");
  // Finding this out from hipRTC would take half a second for each of the family's tests.
  const int first_clang = minimum_version("__scoped_atomic_", Type::u32).clang.first;
  if (api.family == "scoped" && setup.release.clang.first < first_clang) {
    return skipped(Reason::function_absent,
                   concat("the __scoped_atomic_* builtins came with clang ", first_clang));
  }
  if (api.reason_for_absence) {
    Release release = setup.release;
    release.clang = diagnosing_clang(setup);
    release.generation = target_for(architecture_of(target_of(api, setup))).generation;
    if (const auto absence = api.reason_for_absence(release)) {
      return skipped(Reason::function_absent, *absence);
    }
  }
  if (api.family == "wrapper" && setup.options.replaces_kernels()) {
    if (const auto complaint = complaint_about_headers(clang_of(api, setup))) {
      return skipped(Reason::headers_unusable,
                     "the compiler cannot use the installed headers: " + *complaint);
    }
  }
  return std::nullopt;
}

Parameters whole(const NegativeApi& api, std::string_view calls) {
  return Parameters(api.function).add_word("call", calls);
}

Program program_of(std::vector<NegativeApi> apis, const Setup& setup) {
  const bool has_wrapper = std::ranges::count(apis, "wrapper", &NegativeApi::family) > 0;
  // hipRTC gets its header as in a user's program, unless only other builtins than
  // HIP's, or only one, are in question.
  const bool with_header = has_wrapper || (apis.size() > 1 && apis[0].family == "builtin" &&
                                           !setup.options.replaces_kernels());
  const BuiltinHeader header = with_header ? BuiltinHeader::needed : BuiltinHeader::unneeded;
  Compiler compiler = setup.options.replaces_kernels()
                          ? clang_compiler(clang_of(apis.front(), setup), header)
                          : hiprtc_compiler(target_of(apis.front(), setup), header);
  return {std::move(apis), negative_sources(), std::move(compiler)};
}

// The fences count as a family of their own.
std::string family_of(const NegativeApi& api) { return api.is_fence ? "fence" : api.family; }

// Kept for the whole run, because compiling takes the time. An empty family stands for all.
Program& shared_program(const std::string& family, const std::string& target, const Setup& setup) {
  static std::map<std::pair<std::string, std::string>, Program> programs;
  const std::pair key(family, target);
  if (!programs.contains(key)) {
    std::vector<NegativeApi> apis;
    std::ranges::copy_if(negative_apis(), std::back_inserter(apis), [&](const NegativeApi& api) {
      return (family.empty() || family_of(api) == family) && target_of(api, setup) == target &&
             !obstacle_to(api, setup);
    });
    programs.emplace(key, program_of(std::move(apis), setup));
  }
  return programs.at(key);
}

Reproducer first_call_that_crashes(const NegativeApi& api, const Outcome& failure,
                                   const Setup& setup) {
  std::vector<Source> sources;
  for (const EmbeddedFile& file : negative_sources()) sources.push_back(parse_source(file));
  const Compiler compile =
      clang_compiler(clang_of(api, setup),
                     api.family == "wrapper" ? BuiltinHeader::needed : BuiltinHeader::unneeded);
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
  return no_reproducer("no single call crashes the compiler; use the replay command");
}

// hipRTC is asked only for diagnostics, since a crash would end this process.
Finding ask_hiprtc(const Bug& bug, const std::string& target) {
  if (!bug.concerns(target)) return {};
  const Compiler compile = hiprtc_compiler(target, BuiltinHeader::unneeded);
  try {
    const std::string log = compile(bug.prelude + bug.code).log;
    const auto is_shown = [&](const Sign& sign) {
      return sign.output == Sign::Output::diagnostics && sign.is_in(log);
    };
    if (std::ranges::none_of(bug.signs, is_shown)) return {};
    return {Presence::present, {}, version_of_hiprtc(target)};
  } catch (const DeviceError& error) {
    return {Presence::unknown, error.what()};
  }
}

using Check = std::function<Outcome(const Setup&)>;

// A program of several APIs may crash the compiler for another's sake, so `alone` has the last
// word.
Case case_of(const NegativeApi& api, const Setup& setup, const Parameters& parameters,
             const Check& check, const Check& alone = {}) {
  const auto run = [&api, check, alone](Context& context, Seed /*seed*/) {
    std::string complaint;
    for (const Check& each : {check, alone}) {
      try {
        if (each) return each(context);
      } catch (const CompilerCrash& crash) {
        complaint = crash.what();
      }
    }
    Outcome crash = failed(FailureKind::compiler_crash, "the compiler crashed: " + complaint);
    crash.reproducer = [&, crash] { return first_call_that_crashes(api, crash, context); };
    return crash;
  };
  if (!setup.options.replaces_kernels()) {
    const auto ask = [target = target_of(api, setup)](const Bug& bug) {
      return ask_hiprtc(bug, target);
    };
    return {parameters, {.ask_witness = ask}, run};
  }
  const auto used = std::make_shared<Toolchain>(setup.toolchain);
  used->architectures = {target_of(api, setup)};
  return {parameters, {.toolchain = used}, run};
}

std::optional<Case> skip_of(const NegativeApi& api, const Setup& setup) {
  const std::optional<Outcome> skip = obstacle_to(api, setup);
  if (!skip) return std::nullopt;
  return case_of(api, setup, whole(api, "every call"), [=](const Setup&) { return *skip; });
}

}  // namespace

std::vector<Case> list_alone(const NegativeApi& api, const Setup& setup) {
  if (const std::optional<Case> skip = skip_of(api, setup)) return {*skip};
  const auto program = std::make_shared<Program>(program_of({api}, setup));
  std::vector<Case> cases;
  for (const NegativeCase& one : program->cases_of(api.name)) {
    // It has to keep the program, to which the check refers.
    const auto check = [program, check = one.check](const Setup&) { return check(); };
    cases.push_back(case_of(api, setup, one.parameters, check));
  }
  return cases;
}

std::vector<Case> list_in_family(const NegativeApi& api, const Setup& setup) {
  if (const std::optional<Case> skip = skip_of(api, setup)) return {*skip};
  std::vector<Case> cases;
  for (const NegativeCase& one :
       shared_program(family_of(api), target_of(api, setup), setup).cases_of(api.name)) {
    const auto alone = [&api, position = cases.size()](const Setup& now) {
      return program_of({api}, now).cases_of(api.name)[position].check();
    };
    cases.push_back(case_of(
        api, setup, one.parameters, [check = one.check](const Setup&) { return check(); }, alone));
  }
  return cases;
}

std::vector<Case> list_control(const NegativeApi& api, const Setup& setup) {
  if (const std::optional<Case> skip = skip_of(api, setup)) return {*skip};
  Program& all = shared_program({}, target_of(api, setup), setup);
  return {case_of(
      api, setup, whole(api, "valid calls"),
      [&](const Setup&) { return all.check_control(api.name); },
      [&api](const Setup& now) { return program_of({api}, now).check_control(api.name); })};
}

}  // namespace cts::negative
