// A file of rtc_negative/, and the expectations that are written on its lines.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cts/embedded_file.hpp"
#include "diagnostics.hpp"

namespace cts {

// A line that ends in "// valid", "// error: KIND" or "// warning: KIND".
struct MarkedLine {
  unsigned number = 0;
  std::string code;
  const DiagnosticKind* kind = nullptr;  // null for a valid call
  Severity severity = Severity::error;
  std::string absence;  // why an #if may leave the line out; empty if none does
};

struct Source {
  std::string name;
  std::vector<std::string> lines;
  std::vector<MarkedLine> marked;
};

// Throws std::invalid_argument, which names the line.
Source parse_source(const EmbeddedFile& file);

std::span<const EmbeddedFile> negative_sources();

}  // namespace cts
