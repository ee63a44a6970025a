// The text of a bug report, and of a draft witness. Nothing is sent anywhere.
#pragma once

#include <string>

#include "cts/known_bugs/diagnosis.hpp"

namespace cts {

struct Issue {
  std::string title;
  std::string description;  // Markdown
  std::string output = {};  // of the program, if it is one that runs
  std::string toolchain = {};
};

std::string issue_text(const Issue& issue, const Specimen& specimen, const Diagnosis& diagnosis);

// It loads once its empty fields are filled in.
std::string draft_witness(const Specimen& specimen, const Diagnosis& diagnosis);

// Whatever the text holds, it stays text.
std::string code_block(std::string_view language, std::string_view text);

}  // namespace cts
