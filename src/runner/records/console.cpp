#include "console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <iomanip>

#include "cts/text.hpp"
#include "runner/records/lines.hpp"

namespace cts {
namespace {

constexpr unsigned failures_in_full = 5;
constexpr std::size_t groups_listed = 8;

struct Section {
  Verdict verdict;
  const char* title;
  bool names_a_test;
  bool complete;  // or cut off after groups_listed
};

constexpr Section sections[] = {
    {Verdict::pass, "Notes", true, false},
    {Verdict::skip, "Skipped", false, false},
    {Verdict::known, "Known bugs", false, true},
    {Verdict::fixed, "Warning: listed as known issues, but did not occur", true, true},
    {Verdict::error, "Errors", true, false},
    {Verdict::fail, "Failed", false, false},
};

std::string indented(std::string_view text, std::size_t width) {
  std::string result;
  for (const char character : text.substr(0, text.find_last_not_of('\n') + 1)) {
    result += character;
    if (character == '\n') result.append(width, ' ');
  }
  return result;
}

std::string list(const Section& section, const Tally::Groups& groups) {
  std::string text = concat('\n', section.title, ":\n");
  std::size_t listed = 0;
  for (const auto& [heading, group] : groups) {
    if (listed++ == groups_listed && !section.complete) {
      return concat(text, "         and ", groups.size() - groups_listed, " more\n");
    }
    text += concat(std::setw(7), group.cases, "  ", indented(heading, 9));
    if (section.names_a_test) {
      text += concat(" (", group.first_test, group.cases > 1 ? ", ...)" : ")");
    }
    text += '\n';
  }
  return text;
}

std::string table(const std::vector<HistogramRow>& histogram) {
  if (histogram.empty()) return {};
  std::size_t width = std::string_view("outcome").size();
  for (const HistogramRow& row : histogram) width = std::max(width, row.outcome.size());
  const auto line = [&](std::string_view outcome, auto test, auto control, bool forbidden) {
    return concat("  ", outcome, std::string(width - outcome.size(), ' '), std::setw(12), test,
                  std::setw(12), control, forbidden ? "  forbidden\n" : "\n");
  };
  std::string text = line("outcome", "test", "control", false);
  for (const HistogramRow& row : histogram) {
    text += line(row.outcome, row.count, row.control, row.forbidden);
  }
  return text;
}

}  // namespace

Console::Console(std::FILE* stream, const Options& options)
    : stream_(stream), is_terminal_(isatty(fileno(stream)) != 0), shows_known_(options.only_case) {}

void Console::greet(const Setup& setup) {
  if (const std::optional<Device>& device = setup.device_if_present) {
    device_ = device->simulated
                  ? concat("simulated ", device->target,
                           device->runtime == "rocm" ? " with AMD's runtime" : "",
                           device->simulated_memory == "sequential" ? ", sequential memory" : "")
                  : concat(device->name, ", ", device->target);
  }
  const Options& options = setup.options;
  const Toolchain& tested = setup.toolchain;
  print(concat("hip-atomics-cts " CTS_VERSION " on ", device_, ": ", tested.compiler_vendor, ' ',
               tested.compiler_version, options.compiler_flags.empty() ? "" : " ",
               options.compiler_flags, tested.hip_version.empty() ? "" : ", HIP ",
               tested.hip_version, ", level ", name_of(options.level), ", seed ", options.seed,
               options.shards > 1 ? concat(", shard ", options.shard, '/', options.shards) : "",
               '\n'));
}

void Console::show_progress(const std::string& test, const Tally& tally) {
  winsize window{};
  if (!is_terminal_ || ioctl(fileno(stream_), TIOCGWINSZ, &window) != 0 || window.ws_col == 0) {
    return;
  }
  print(
      concat(tally.cases(), " cases, ", tally.red(), " red; ", test).substr(0, window.ws_col - 1));
  progress_showing_ = true;
}

void Console::offer(const CaseResult& result) {
  if (!result.outcome.printout.empty()) print('\n' + result.outcome.printout);
  const bool matters = result.is_red() || result.verdict == Verdict::error ||
                       (shows_known_ && result.verdict == Verdict::known);
  if (matters && (shows_all_ || shown_ < failures_in_full)) {
    show(result);
  } else if (all_histograms_ && !result.outcome.histogram.empty()) {
    print(concat('\n', result.test, "\n  ", name_of(result.verdict), ": ", result.name, '\n',
                 table(result.outcome.histogram)));
  }
}

void Console::show(const CaseResult& result) {
  const char* const word = result.verdict == Verdict::error ? "ERROR " : "KNOWN ";
  print(concat('\n', result.is_red() ? "FAILED " : word, result.test, "\n  ",
               indented(describe(result), 2), '\n', table(result.outcome.histogram)));
  ++shown_;
  if (result.verdict != Verdict::fail || result.test == last_drafted_test_) return;
  last_drafted_test_ = result.test;
  print(concat("  If the toolchain is at fault, complete this entry for --known-issues:\n    ",
               indented(toml_of(result.draft), 4), '\n'));
}

void Console::summarize(const Tally& tally, double seconds) {
  std::string text;
  for (const Section& section : sections) {
    const Tally::Groups& groups = tally.groups(section.verdict);
    if (!groups.empty()) text += list(section, groups);
  }
  text += concat('\n', tally.cases(), tally.cases() == 1 ? " case" : " cases");
  for (const Verdict verdict : all_verdicts) {
    if (verdict == Verdict::error && tally.count(verdict) == 0) continue;
    text +=
        concat(verdict == Verdict::pass ? ": " : ", ", tally.count(verdict), ' ', name_of(verdict));
  }
  print(concat(text, "; ", tally.operations(), " operations checked in ", std::fixed,
               std::setprecision(1), seconds, " s\n"));
}

void Console::show_gate(std::string_view gate) {
  print(concat("gate: ", gate, " (", device_, ")\n"));
}

void Console::show_error(std::string_view message) {
  print("");
  print_error(message);
}

void Console::print(const std::string& text) {
  if (progress_showing_) std::fputs("\r\x1b[K", stream_);
  progress_showing_ = false;
  std::fwrite(text.data(), 1, text.size(), stream_);
  std::fflush(stream_);
}

void print_error(std::string_view message) {
  std::fputs(concat("hip-atomics-cts: ", message, '\n').c_str(), stderr);
}

}  // namespace cts
