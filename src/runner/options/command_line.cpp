#include "runner/options/command_line.hpp"

#include <regex.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "cts/errors.hpp"
#include "cts/text.hpp"
#include "cts/words.hpp"
#include "runner/options/tables.hpp"

namespace cts {
namespace {

constexpr unsigned full_iterations = 10;
constexpr unsigned full_iterations_if_costly = 2;

using Values = std::vector<std::string>;

bool matches(const std::string& pattern, const std::string& text) {
  regex_t compiled;
  regcomp(&compiled, concat("^(", pattern, ")$").c_str(), REG_EXTENDED | REG_NOSUB);
  const bool found = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return found;
}

bool is_allowed(const OptionRow& row, const std::string& text) {
  if (!row.pattern.empty() && !matches(row.pattern, text)) return false;
  if (!row.range || std::isalpha(text.front()) != 0) return true;
  const long double number = std::strtold(text.c_str(), nullptr);
  return number >= row.range->first && number <= row.range->second;
}

// The path is absolute, so that a replay command works from any directory.
std::string find_program(const std::string& name) {
  const char* const path = std::getenv("PATH");
  const bool is_bare = !contains(name, "/") && path != nullptr;
  for (const std::string_view directory : is_bare ? split(path, ":") : Words{"."}) {
    const auto file = std::filesystem::absolute(std::filesystem::path(directory) / name);
    if (access(file.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(file)) {
      return file.lexically_normal();
    }
  }
  return {};
}

// `text` fits the option's row. Returns false if it is wrong all the same.
bool apply(std::string_view name, const std::string& text, Options& options) {
  using enum Options::Action;
  static const std::map<std::string_view, Options::Action> actions = {{"describe", describe},
                                                                      {"list-gpus", list_gpus},
                                                                      {"list-json", list_json},
                                                                      {"work", work},
                                                                      {"judge", judge}};
  if (actions.contains(name)) options.action = actions.at(name);
  for (const Level level : {Level::quick, Level::standard, Level::full}) {
    if (name == "level" && text == name_of(level)) options.level = level;
  }
  if (name == "iterations") options.iterations = std::stoul(text);
  if (name == "seed") options.seed = std::stoull(text);
  if (name == "threads") options.threads = std::stoul(text);
  if (name == "deadline") options.deadline_seconds = std::stod(text);
  if (name == "case") options.only_case = text;
  if (name == "litmus") options.litmus_file = text;
  if (name == "record-dir") options.record_directory = text;
  if (name == "reproducer") options.reproducer_directory = text;
  if (name == "fixed-is-failure") options.fixed_is_failure = text == "1";
  if (name == "allow-other-release") options.allows_other_release = text == "1";
  if (name == "duration" || (name == "device-index" && text == "all")) {
    options.needs_driver = true;
  } else if (name == "device-index") {
    options.device_index = std::stoi(text);
  }
  // To git bisect, a known issue is as bad a commit as any other.
  if (name == "bisect" || (name == "known-issues" && text == "none")) {
    options.project_known_issues = false;
  } else if (name == "known-issues") {
    options.known_issue_files.push_back(text);
  }
  if (name == "require") {
    const bool bracketed = text.starts_with('[') && text.ends_with(']');
    options.required_tags.push_back(bracketed ? text.substr(1, text.size() - 2) : text);
  }
  if (name == "compiler-flags") {
    options.compiler_flags += (options.compiler_flags.empty() ? "" : " ") + text;
  }
  for (const std::string_view target : name == "target" ? split(text, ",") : Words{}) {
    if (std::ranges::count(options.targets, target) == 0) options.targets.emplace_back(target);
  }
  if (name == "compiler") {
    options.compiler = find_program(text);
    return !options.compiler.empty();
  }
  if (name == "shard") {
    options.shard = leading_number(text);
    options.shards = leading_number(between(text, "/", ""));
    return options.shard <= options.shards;
  }
  return true;
}

Catch::Clara::Opt declare(const OptionRow& row, Values& values) {
  using Catch::Clara::Opt;
  Opt option = row.value.empty() ? Opt([&values](bool /*given*/) { values.emplace_back("1"); })
                                 : Opt(values, row.value);
  if (!row.short_name.empty()) option[row.short_name];
  option[row.long_name](row.help);
  return option;
}

Values from_environment(const OptionRow& row) {
  const char* const text = row.variable.empty() ? nullptr : std::getenv(row.variable.c_str());
  const Words values = split(text != nullptr ? text : "", row.separator == ":" ? ":" : "");
  return {values.begin(), values.end()};
}

// ctest describes each GPU that it hands out as "id:3,slots:1".
void adopt_allotted_gpus(Options& options) {
  for (int group = 0;; ++group) {
    const std::string variable = concat("CTEST_RESOURCE_GROUP_", group, "_GPUS");
    const char* const text = std::getenv(variable.c_str());
    if (text == nullptr) break;
    if (!matches("id:[0-9]{1,4}(,.*)?", text)) {
      throw BadInput(concat(variable, " is '", text, "'; a GPU's id must be its index"));
    }
    options.allotted_gpus.push_back(static_cast<int>(leading_number(between(text, ":", ","))));
  }
  std::ranges::sort(options.allotted_gpus);
  if (!options.allotted_gpus.empty()) options.device_index = options.allotted_gpus.front();
}

// Catch2 would take flags that stand as a word of their own for an option.
Values with_flags_attached(std::span<const char* const> given) {
  Values words;
  for (const std::string word : given) {
    if (!words.empty() && words.back() == "--compiler-flags") {
      words.back() += '=' + word;
    } else {
      words.push_back(word);
    }
  }
  std::erase(words, "--compiler-flags=");
  return words;
}

}  // namespace

std::optional<Options> read_command_line(Catch::Session& session, int argc,
                                         const char* const* argv) {
  static std::map<std::string, Values> given;  // the session's parser keeps referring to these
  Catch::Clara::Parser parser = session.cli();
  for (const OptionRow& row : option_table()) parser |= declare(row, given[row.name]);
  session.cli(parser);

  Catch::ConfigData& config = session.configData();
  config.runOrder = Catch::TestRunOrder::Declared;
  const Values words = with_flags_attached(std::span(argv, argc));
  std::vector<const char*> arguments(words.size());
  std::ranges::transform(words, arguments.begin(), [](const auto& word) { return word.c_str(); });
  if (session.applyCommandLine(static_cast<int>(words.size()), arguments.data()) != 0) return {};

  Options options;
  for (const OptionRow& row : option_table()) {
    Values& values = given[row.name];
    const std::string source = values.empty() ? row.variable : row.long_name;
    if (values.empty()) values = from_environment(row);
    for (const std::string& text : values) {
      if (is_allowed(row, text) && apply(row.name, text, options)) continue;
      throw BadInput(concat(source, " is '", text, "'; it must be ", row.wanted));
    }
  }
  if (given["device-index"].empty()) adopt_allotted_gpus(options);
  options.iterations_if_costly = options.iterations;
  if (options.level == Level::full && given["iterations"].empty()) {
    options.iterations = full_iterations;
    options.iterations_if_costly = full_iterations_if_costly;
  }

  // A run has one seed, under either name.
  const auto is_rng_seed = [](std::string_view word) { return word.starts_with("--rng-seed"); };
  if (std::ranges::none_of(words, is_rng_seed)) {
    config.rngSeed = static_cast<std::uint32_t>(options.seed);
  } else if (given["seed"].empty()) {
    options.seed = config.rngSeed;
  }
  return options;
}

}  // namespace cts
