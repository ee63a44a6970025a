// A known bug, as its witness in known_bugs/ describes it. docs/known-issues.md has the format.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cts/embedded_file.hpp"

namespace cts {

// Lines of a compiler's output that give a bug away.
struct Sign {
  enum class Output { machine_code, ir, crash, diagnostics, log };
  struct Line {
    std::string pattern;  // a POSIX extended regular expression
    bool is_lacking;      // no such line stands between those before and after it
  };

  Output output;
  std::vector<Line> lines = {};

  [[nodiscard]] bool is_in(std::string_view text) const;
};

struct Bug {
  std::string name = {};  // of its file
  std::string summary = {};
  std::string trigger = {};
  std::string evidence = {};
  std::string danger = {};  // what its code can do to a GPU, such as "a memory fault"
  std::string workaround = {};
  std::string tried_with = {};  // the flags with which the witness uses the workaround
  std::string report = {};
  std::string seen_in = {};
  std::string fixed_in = {};     // "clang 23.1" or "HIP 7.2"
  std::string targets = {};      // globs
  std::string needs = {};        // the flags without which the bug does not show
  std::string with = {};         // flags that the witness always gets
  std::string audit = {};        // the rules that its code breaks, as scripts/audit finds them
  std::vector<Sign> signs = {};  // any one of which shows it
  std::string prelude = {};      // what the code needs if it includes no header of HIP
  std::string code = {};

  [[nodiscard]] bool needs_headers() const { return prelude.empty(); }
  [[nodiscard]] bool is_reported() const { return report.starts_with("http"); }
  [[nodiscard]] bool concerns(std::string_view target) const;
  [[nodiscard]] bool shows_in(Sign::Output output) const;
  // Whether a compiler that said this crashed as it does on the witness.
  [[nodiscard]] bool crashes_with(std::string_view message) const;
};

// Each .hip file is a witness. The others make up the prelude. Throws BadInput.
std::vector<Bug> read_bugs(std::span<const EmbeddedFile> files);

}  // namespace cts
