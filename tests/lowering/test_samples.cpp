// Spoils each required instruction of the listings in samples/, in every way, one at a time.
//
// A sample starts with "# FUNCTION CASE". Its instructions are clang 23's, or clang 22's for
// tgsplit, less arithmetic and repeated waits. After a required one stand "#", the rule that its
// loss breaks, and those of its words that are required too.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <span>

#include "cts/embedded_file.hpp"
#include "topics/lowering/probes/probe_lists.hpp"
#include "topics/lowering/rules/code_rules.hpp"
#include "verdicts.hpp"

namespace cts {
std::span<const EmbeddedFile> sample_listings();
}

namespace cts::lowering {
namespace {

struct Line {
  std::string text;
  Words marks;
};

using Lines = std::vector<Line>;

struct Sample {
  std::string title;
  Probe probe;
  const MemoryModel* model = nullptr;
  Lines lines;

  [[nodiscard]] std::string broken_rules(const Lines& changed) const {
    std::string text;
    for (const Line& line : changed) text += line.text + '\n';
    UNSCOPED_INFO(title << '\n' << text);
    return rules_in(model != nullptr ? check_amdgpu(probe, audit::read_assembly(text), *model)
                                     : check_ptx(probe, read_ptx(text)));
  }

  [[nodiscard]] Lines moved(std::size_t from, std::size_t to) const {
    Lines changed = lines;
    changed.erase(changed.begin() + static_cast<long>(from));
    changed.insert(changed.begin() + static_cast<long>(to), lines[from]);
    return changed;
  }
};

Sample start_sample(const std::string& architecture, std::string_view title) {
  Sample sample;
  sample.title = architecture + std::string(title);
  for (const MemoryModel* model : audit::models_of(architecture)) {
    if (title.ends_with(model->mode.name)) sample.model = model;
  }
  const auto function = std::ranges::find(functions(), between(title, "# ", " "), &Function::name);
  REQUIRE(function != functions().end());
  const std::vector<Probe> probes = code_probes(*function, {.is_ptx = sample.model == nullptr});
  const auto probe = std::ranges::find_if(probes, [&](const Probe& each) {
    Parameters parameters;
    add_parameters(parameters, each);
    return contains(title, parameters.name() + ' ');
  });
  REQUIRE(probe != probes.end());
  sample.probe = *probe;
  return sample;
}

const std::vector<Sample>& samples() {
  static const std::vector<Sample> all = [] {
    std::vector<Sample> list;
    for (const EmbeddedFile& file : sample_listings()) {
      for (const std::string_view line : split(file.text, "\n")) {
        if (line.starts_with('#')) {
          list.push_back(start_sample(std::string(split(file.name, ".")[0]), line));
        } else {
          list.back().lines.push_back({std::string(trimmed(line.substr(0, line.find('#')))),
                                       split(between(line, "#", ""), " ")});
        }
      }
    }
    return list;
  }();
  return all;
}

template <class Visit>
void for_each_required(Visit visit) {
  for (const Sample& sample : samples()) {
    for (std::size_t i = 0; i < sample.lines.size(); ++i) {
      if (!sample.lines[i].marks.empty()) visit(sample, i);
    }
  }
}

TEST_CASE("The samples pass, with their required instructions and no other wait") {
  REQUIRE(samples().size() > 50);
  for (const Sample& sample : samples()) {
    CHECK(sample.broken_rules(sample.lines).empty());
    Lines bare = sample.lines;
    std::erase_if(bare, [](const Line& line) {
      return line.marks.empty() && line.text.starts_with("s_wait");
    });
    CHECK(sample.broken_rules(bare).empty());
  }
}

TEST_CASE("Deleting a required instruction breaks its rule") {
  for_each_required([](const Sample& sample, std::size_t i) {
    Lines changed = sample.lines;
    changed.erase(changed.begin() + static_cast<long>(i));
    const std::string rules = sample.broken_rules(changed);
    CHECK(has(split(rules, " "), sample.lines[i].marks[0]));
  });
}

TEST_CASE("Dropping a required scope bit, qualifier or counter breaks a rule") {
  for_each_required([](const Sample& sample, std::size_t i) {
    for (const std::string_view word : std::span(sample.lines[i].marks).subspan(1)) {
      Lines changed = sample.lines;
      changed[i].text.erase(changed[i].text.find(word) - 1, word.size() + 1);
      CHECK_FALSE(sample.broken_rules(changed).empty());
    }
  });
}

TEST_CASE("Moving a required instruction to either end breaks a rule") {
  for_each_required([](const Sample& sample, std::size_t i) {
    // The last two instructions store the results and end the kernel.
    for (const std::size_t to : {std::size_t{0}, sample.lines.size() - 3}) {
      const bool passes_no_global_store = to == 0 && sample.lines[i].marks[0] == "write-back" &&
                                          sample.probe.surroundings != Surroundings::global;
      if (to == i || passes_no_global_store) continue;
      CHECK_FALSE(sample.broken_rules(sample.moved(i, to)).empty());
    }
  });
}

TEST_CASE("Moving a required instruction ahead of an earlier one breaks a rule") {
  for_each_required([](const Sample& sample, std::size_t i) {
    const auto waits = [](const Line& line) { return line.marks[0].ends_with("-wait"); };
    const Line& line = sample.lines[i];
    for (std::size_t to = 0; to < i; ++to) {
      const auto passed = std::span(sample.lines).subspan(to, i - to);
      // Waits commute with each other, and those for earlier accesses with a write-back.
      const bool harmless = std::ranges::all_of(passed, [&](const Line& other) {
        if (other.marks.empty() || (waits(line) && waits(other))) return true;
        const Words rules = {line.marks[0], other.marks[0]};
        return has(rules, "release-wait") && has(rules, "write-back");
      });
      if (!harmless) CHECK_FALSE(sample.broken_rules(sample.moved(i, to)).empty());
    }
  });
}

}  // namespace
}  // namespace cts::lowering
