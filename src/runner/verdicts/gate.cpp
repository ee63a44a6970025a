#include "runner/verdicts/gate.hpp"

#include <algorithm>

#include "cts/text.hpp"
#include "runner/options/tables.hpp"

namespace cts {

int Gate::code_for_git_bisect() const {
  if (exit_code == gate_table().green) return exit_code;
  return blames_commit ? gate_table().red : gate_table().cannot_test;
}

Gate gate_of(const Tally& tally, const Selection& selection, const Options& options,
             std::size_t unended) {
  const GateTable& table = gate_table();
  if (tally.red() > 0) {
    const auto was_built = [&](FailureKind kind) {
      return std::ranges::count(table.kinds_that_cannot_be_tested, name_of(kind)) == 0;
    };
    return {"red", table.red, std::ranges::any_of(tally.kinds_of_failure(), was_built)};
  }
  if (tally.count(Verdict::error) > 0) return {"error, some cases have no verdict", table.error};
  if (selection.share.empty() && options.shards > 1)
    return {"red, the shard is empty", exit_skipped};
  if (tally.cases() == 0) return {"red, no case ran", table.red};
  if (tally.count(Verdict::skip) == tally.cases()) {
    return {"red, every case was skipped", exit_skipped};
  }
  if (unended > 0) return {"red, a test was cut short", table.red};

  const auto has_run = [&](const std::string& tag) {
    return std::ranges::any_of(selection.share, [&](const Test& test) {
      return tally.has_run(test.name()) && test.has_tag(tag);
    });
  };
  std::string text = tally.count(Verdict::known) > 0 ? "green, with known issues" : "green";
  if (!selection.is_whole_run || selection.is_shard || options.only_case)
    return {text, table.green};
  if (tally.count(Verdict::pass) == 0) return {"red, no case passed", table.red};
  for (const std::string& tag : options.required_tags) {
    if (!has_run(tag)) return {"red, no case ran with the required tag [" + tag + ']', table.red};
  }
  for (const std::string& topic : selection.topics) {
    if (!has_run(topic)) return {"red, every case of [" + topic + "] was skipped", table.red};
  }
  for (const std::string& topic : table.topics) {
    const auto has_it = [&](const Test& test) { return test.topic() == topic; };
    if (std::ranges::any_of(selection.share, has_it) && !has_run(topic)) {
      text += ", without [" + topic + ']';
    }
  }
  return {text, table.green};
}

}  // namespace cts
