#include "runner/records/lines.hpp"

#include <unistd.h>

#include <cmath>
#include <ctime>
#include <filesystem>
#include <iomanip>
#include <nlohmann/json.hpp>

#include "cts/commands.hpp"
#include "cts/text.hpp"

namespace cts {
namespace {

using Json = nlohmann::ordered_json;

constexpr double launch_worth_noting = 0.05;  // in seconds

// With room for its members, which would else be copied whenever it grows.
Json object() {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(16);
  return json;
}

Json line_of(const char* type) {
  Json line = object();
  line["type"] = type;
  return line;
}

// A compiler's message need not be UTF-8.
std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const Toolchain& used) {
  return {{"compiler_vendor", used.compiler_vendor}, {"compiler_version", used.compiler_version},
          {"compiler_path", used.compiler_path},     {"flags", used.flags},
          {"hip_version", used.hip_version},         {"architectures", used.architectures}};
}

Json json_of(const DraftField& field) {
  return std::visit([](const auto& value) { return Json(value); }, field.value);
}

std::vector<std::string> names_of(const std::vector<Test>& tests) {
  std::vector<std::string> names;
  names.reserve(tests.size());
  for (const Test& test : tests) names.push_back(test.name());
  return names;
}

std::string host_name() {
  char name[256] = {};
  gethostname(name, sizeof name - 1);
  return name;
}

std::string now_in_utc() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  return concat(std::put_time(gmtime_r(&now, &parts), "%FT%TZ"));
}

void add_parameters(Json& line, const Parameters& parameters) {
  Json others = object();
  for (const auto& [key, value] : parameters.entries()) {
    (key == "function" || key == "operation" ? line : others)[key] = value;
  }
  line["parameters"] = std::move(others);
}

// Seeds are texts, because many readers keep only 53 bits of a number.
void add_replay(Json& line, const CaseResult& result) {
  line["seed"] = std::to_string(result.seed);
  line["replay"] = result.replay;
}

void add_identity(Json& line, const CaseResult& result) {
  line["test"] = result.test;
  line["case"] = result.name;
  if (!result.topic.empty()) line["topic"] = result.topic;
  add_replay(line, result);
  add_parameters(line, result.parameters);
  if (const std::optional<Toolchain>& own = result.own_toolchain) {
    line["compiler"] = own->compiler_path;
    line["toolchain"] = json_of(*own);
  }
}

void add_verdict(Json& line, const CaseResult& result, std::string_view cause_of_death) {
  const Outcome& outcome = result.outcome;
  line["verdict"] = name_of(result.verdict);
  line["seconds"] = std::round(result.seconds * 1e6) / 1e6;
  line["operations"] = outcome.operations;
  if (outcome.longest_launch >= launch_worth_noting) {
    line["longest_launch"] = std::round(outcome.longest_launch * 1e3) / 1e3;
  }
  if (outcome.status == Outcome::Status::fail) line["kind"] = name_of(outcome.kind);
  if (!outcome.message.empty()) line["message"] = outcome.message;
  if (outcome.reason != Reason::none) line["reason"] = code_of(outcome.reason);
  if (!outcome.rules.empty()) line["rules"] = outcome.rules;
  if (!outcome.explanation.empty()) line["explanation"] = outcome.explanation;
  if (outcome.repair) line["repair"] = *outcome.repair;
  if (result.bug != nullptr) line["bug"] = result.bug->name;
  for (const HistogramRow& row : outcome.histogram) {
    line["histogram"].push_back({{"outcome", row.outcome},
                                 {"count", row.count},
                                 {"control", row.control},
                                 {"forbidden", row.forbidden}});
  }
  for (const auto& [key, value] : outcome.facts) line["facts"][key] = value;
  if (const std::optional<Timing>& timing = outcome.timing) {
    line["timing"] = {{"median", timing->median},
                      {"low", timing->low},
                      {"high", timing->high},
                      {"samples", timing->samples},
                      {"operations", timing->operations}};
  }
  if (result.issue != nullptr) {
    line["known_issue"] = result.issue->id;
    line["known_issue_summary"] = result.issue->summary;
  }
  for (const DraftField& field : result.draft) line["draft"][field.key] = json_of(field);
  if (result.made_red) line["red"] = true;
  if (!cause_of_death.empty()) line["ended_process"] = cause_of_death;
}

}  // namespace

std::string start_line(const Setup& setup, const Selection& selection) {
  const Options& options = setup.options;
  Json line = {{"type", "start"},
               {"format", "hip-atomics-cts-record"},
               {"version", 3},
               {"suite_version", CTS_VERSION},
               {"date", now_in_utc()},
               {"level", name_of(options.level)},
               {"seed", std::to_string(options.seed)},
               {"iterations", options.iterations},
               {"host", host_name()},
               {"toolchain", json_of(setup.toolchain)}};
  line["known_issue_files"] = Json::array();
  if (!options.project_known_issues) line["known_issue_files"].push_back("none");
  for (const std::string& file : options.known_issue_files) {
    line["known_issue_files"].push_back(file);
  }
  if (!options.reproducer_directory.empty()) {
    line["reproducers"].push_back(std::filesystem::absolute(options.reproducer_directory).string());
  }
  if (!selection.is_whole_run) {
    line["in_run"] = true;
  } else if (options.only_case) {
    line["filters"] = with(selection.filters, {"--case", *options.only_case});
  } else {
    line["manifest"] = {{"selection", names_of(selection.whole)},
                        {"filters", selection.filters},
                        {"topics", selection.topics}};
    if (selection.is_shard) line["manifest"]["share"] = names_of(selection.share);
  }
  if (options.shards > 1) line["shard"] = concat(options.shard, '/', options.shards);
  return text_of(line);
}

std::string device_line(const Device& device) {
  Json line = {{"type", "device"},
               {"name", device.name},
               {"target", device.target},
               {"index", device.index},
               {"host", host_name()},
               {"pci_address", device.pci_address},
               {"uuid", device.uuid},
               {"simulated", device.simulated},
               {"runtime", device.runtime},
               {"runtime_version", device.runtime_version},
               {"driver_version", device.driver_version}};
  if (!device.simulated_memory.empty()) line["memory"] = device.simulated_memory;
  return text_of(line);
}

std::string compiling_line(std::size_t done, std::size_t total) {
  return text_of({{"type", "compiling"}, {"done", done}, {"total", total}});
}

std::string known_issue_line(const KnownIssue& issue) {
  Json line = {{"type", "known_issue"},
               {"id", issue.id},
               {"summary", issue.summary},
               {"evidence", issue.evidence}};
  if (issue.bug != nullptr) line["bug"] = issue.bug->name;
  if (!issue.owner.empty()) line["owner"] = issue.owner;
  if (!issue.expires.empty()) line["expires"] = issue.expires;
  return text_of(line);
}

std::string witness_line(const Bug& bug) {
  return text_of({{"type", "witness"},
                  {"name", bug.name},
                  {"summary", bug.summary},
                  {"trigger", bug.trigger},
                  {"evidence", bug.evidence},
                  {"workaround", bug.workaround},
                  {"report", bug.report},
                  {"seen_in", bug.seen_in},
                  {"fixed_in", bug.fixed_in},
                  {"code", bug.code}});
}

std::string bugs_line(const Survey& survey, const Toolchain& toolchain) {
  Json bugs = Json::object();
  for (const auto& [bug, finding] : survey) {
    Json& about = bugs[bug->name] = {{"presence", name_of(finding.presence)}};
    if (finding.presence == Presence::absent) continue;
    about["summary"] = bug->summary;
    if (finding.presence == Presence::unknown) about["why"] = finding.why_unknown;
    if (is_regression(*bug, finding, toolchain)) about["regression_of"] = bug->fixed_in;
  }
  return text_of({{"type", "bugs"}, {"bugs", bugs}});
}

std::string running_line(const OpenCase& open, const CaseResult& result, const Options& options) {
  Json line = line_of("running");
  line["id"] = open.id;
  line["position"] = open.position;
  line["iteration"] = open.iterations.first;
  if (open.round > 0) line["round"] = open.round;
  add_identity(line, result);
  if (open.test.cases[open.position].needs.is_costly &&
      options.iterations_if_costly < options.iterations) {
    line["iterations"] = options.iterations_if_costly;
  }
  return text_of(line);
}

std::string outcome_line(const OpenCase& open, const CaseResult& result, Circumstances how) {
  Json line = line_of("outcome");
  line["id"] = open.id;
  add_verdict(line, result, how.cause_of_death);
  if (open.worst && result.verdict != Verdict::pass) add_replay(line, result);
  if (result.outcome.shrunk) add_parameters(line, result.parameters);
  if (how.is_suspect) line["suspect"] = true;
  if (how.is_last) line["last"] = true;
  const std::uint64_t seeds_left = open.iterations.end - open.iterations.first - 1;
  if (how.is_last && !how.cause_of_death.empty() && seeds_left > 0) line["seeds_left"] = seeds_left;
  return text_of(line);
}

std::string whole_test_line(const CaseResult& result, std::string_view cause_of_death) {
  Json line = line_of("case");
  add_identity(line, result);
  add_verdict(line, result, cause_of_death);
  return text_of(line);
}

std::string test_line(const std::string& name) {
  return text_of({{"type", "test"}, {"test", name}});
}

std::string end_line(int exit_code, bool cut_short) {
  Json line = {{"type", "end"}, {"exit_code", exit_code}};
  if (cut_short) line["cut_short"] = true;
  return text_of(line);
}

// JSON's texts and lists are TOML's too.
std::string toml_of(const Draft& draft) {
  std::string entry = "[[issue]]\n";
  for (const DraftField& field : draft) {
    entry += concat(field.key, " = ", text_of(json_of(field)));
    if (field.key == "summary") entry += "   # what the toolchain does wrong";
    if (field.key == "evidence") entry += "  # the header line, the IR or ISA, or a public report";
    entry += '\n';
  }
  return entry;
}

}  // namespace cts
