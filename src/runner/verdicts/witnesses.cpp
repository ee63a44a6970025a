#include "runner/verdicts/witnesses.hpp"

#include <algorithm>

#include "cts/cache.hpp"
#include "cts/catalog/targets.hpp"
#include "cts/commands.hpp"
#include "cts/parallel.hpp"
#include "cts/text.hpp"
#include "runner/verdicts/version.hpp"

namespace cts {
namespace {

// A row has a bug, a target, a presence, and why that is unknown.
std::optional<Finding> finding_in_rows(std::string_view rows, const Bug& bug,
                                       std::string_view target) {
  const std::string start = concat(bug.name, '\t', target, '\t');
  for (const std::string_view row : split(rows, "\n")) {
    if (!row.starts_with(start)) continue;
    const std::string_view rest = row.substr(start.size());
    for (const Presence presence : {Presence::absent, Presence::present, Presence::unknown}) {
      if (rest.starts_with(name_of(presence))) {
        return Finding{presence, std::string(between(rest, "\t", ""))};
      }
    }
  }
  return std::nullopt;
}

// A build for a generic target has code for all of its generation.
std::string built_target_for(const std::string& device) {
  const std::string wanted = architecture_of(device);
  std::string generic = device;
  for (const std::string& built : build_toolchain().architectures) {
    const std::string architecture = architecture_of(built);
    if (architecture == wanted) return built;
    if (target_for(architecture).generation == target_for(wanted).generation) generic = built;
  }
  return generic;
}

Finding finding_of_build(const Bug& bug, const std::string& device) {
  const std::string_view rows = findings_of_build().front().text;
  return finding_in_rows(rows, bug, built_target_for(device))
      .value_or(Finding{Presence::unknown, "the build did not check its witness for " + device});
}

// A kernel that crashes the compiler for one target is left out for all.
Finding crash_in_build(const Bug& bug, const std::string& device) {
  for (const std::string& target : build_toolchain().architectures) {
    Finding finding = finding_of_build(bug, target);
    if (finding.presence == Presence::present) return finding;
  }
  return finding_of_build(bug, device);
}

std::string survey_key(const DeviceCompiler& compiler) {
  const std::string headers = "#include <hip/hip_runtime.h>\n#include <hip/hip_fp16.h>\n";
  std::string key = identity_of(compiler.run, with(compiler.command(Input::source_with_headers),
                                                   {"-o", "-", "-"})) +
                    compiler.compile(headers, Input::source_with_headers, {"-E", "-P"}).output;
  for (const EmbeddedFile& file : witness_files()) key += file.text;
  return digest_of(key);
}

std::string surveyed_rows(const DeviceCompiler& compiler) {
  Cache cache(cache_folder("witnesses", survey_key(compiler)), "CTS_TOOLS_DIR");
  cache.lock();
  if (const auto kept = cache.read_all(".tsv"); !kept.empty()) return kept.front();
  std::vector<Finding> findings(all_bugs().size());
  in_parallel(findings.size(), cores(),
              [&](std::size_t i) { findings[i] = look_for(all_bugs()[i], compiler); });
  std::string rows;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    rows += row_of(all_bugs()[i], compiler.target, findings[i]);
  }
  cache.add(rows, ".tsv");
  return rows;
}

}  // namespace

const std::vector<Bug>& all_bugs() {
  static const auto& bugs = *new std::vector(read_bugs(witness_files()));
  return bugs;
}

const Bug* bug_named(std::string_view name) {
  const auto bug = std::ranges::find(all_bugs(), name, &Bug::name);
  return bug == all_bugs().end() ? nullptr : &*bug;
}

bool is_regression(const Bug& bug, const Finding& finding, const Toolchain& toolchain) {
  if (finding.presence != Presence::present || bug.fixed_in.empty()) return false;
  const std::string& compiler =
      finding.compiler_version.empty() ? toolchain.compiler_version : finding.compiler_version;
  return std::ranges::all_of(split(bug.fixed_in, ","), [&](std::string_view release) {
    release = trimmed(release);
    return VersionRange(concat(">=", between(release, " ", "")))
        .contains(release.starts_with("HIP") ? toolchain.hip_version : compiler);
  });
}

Witnesses::Witnesses(const Options& options)
    : has_built_kernels_(!options.replaces_kernels()),
      run_(deadlines_for_a_compiler * options.deadline_seconds) {}

DeviceCompiler Witnesses::compiler_of(const Toolchain& toolchain) const {
  return {toolchain.compiler_path, flags_of(toolchain),
          architecture_of(toolchain.architectures.front()), run_};
}

Finding Witnesses::find(const Bug& bug, const CaseResult& result, const Toolchain& tested) {
  const Toolchain& used = result.own_toolchain ? *result.own_toolchain : tested;
  const std::string& target = used.architectures.front();
  const bool is_of_build = has_built_kernels_ && !result.own_toolchain;
  const bool has_crashed = result.outcome.status == Outcome::Status::fail &&
                           result.outcome.kind == FailureKind::compiler_crash;
  const std::string asked = result.ask_witness ? "its own compiler"
                            : !is_of_build     ? used.flags
                            : has_crashed      ? "the whole build"
                                               : "the build";
  const std::tuple key(&bug, asked, target);
  const std::scoped_lock lock(mutex_);
  if (!found_.contains(key)) {
    found_.emplace(key, result.ask_witness ? result.ask_witness(bug)
                        : !is_of_build     ? look_for(bug, compiler_of(used))
                        : has_crashed      ? crash_in_build(bug, target)
                                           : finding_of_build(bug, target));
  }
  return found_.at(key);
}

Survey Witnesses::survey(const Toolchain& tested) const {
  if (all_bugs().empty()) return {};
  const DeviceCompiler compiler = compiler_of(tested);
  const std::string target =
      has_built_kernels_ ? built_target_for(tested.architectures.front()) : compiler.target;
  Survey survey;
  try {
    const std::string rows = has_built_kernels_ ? std::string(findings_of_build().front().text)
                                                : surveyed_rows(compiler);
    for (const Bug& bug : all_bugs()) {
      const std::optional<Finding> finding = finding_in_rows(rows, bug, target);
      if (finding && bug.concerns(target)) survey.emplace_back(&bug, *finding);
    }
  } catch (const MachineError&) {
    return {};  // the cases that need the compiler report it
  }
  return survey;
}

}  // namespace cts
