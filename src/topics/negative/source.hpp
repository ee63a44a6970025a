// A file of rtc_negative/, and the expectations that are written on its lines.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cts/embedded_file.hpp"
#include "diagnostics.hpp"

namespace cts {

// The files of rtc_negative/, as the build embedded them.
std::span<const EmbeddedFile> negative_sources();

}  // namespace cts

namespace cts::negative {

// A line that ends in "// valid", "// error: KIND" or "// warning: KIND". After the kind,
// ", for now" says that a later release is free to accept the call.
struct MarkedLine {
  unsigned number = 0;
  std::string code;
  const DiagnosticKind* kind = nullptr;  // null for a valid call
  Severity severity = Severity::error;
  bool for_now = false;
  std::string absence;  // why an #if may leave the line out; empty if none does
};

struct Source {
  std::string name;
  std::vector<std::string> lines;
  std::vector<MarkedLine> marked;

  // Null if that line has no expectation.
  [[nodiscard]] const MarkedLine* marked_at(unsigned number) const;
};

// Throws std::invalid_argument, which names the line.
Source parse_source(const EmbeddedFile& file);

// `stem` is the name without ".hip". Throws std::invalid_argument.
const Source& source_named(std::span<const Source> sources, const std::string& stem);

}  // namespace cts::negative
