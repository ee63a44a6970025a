// The lines of a record, as docs/results.md describes them.
#pragma once

#include <string>

#include "runner/records/open_case.hpp"
#include "runner/tests/selection.hpp"
#include "runner/verdicts/witnesses.hpp"

namespace cts {

// What an outcome's line says besides the result.
struct Circumstances {
  bool is_last = true;
  std::string_view cause_of_death = {};
  bool is_suspect = false;  // other cases were running too when the process died
};

std::string start_line(const Setup& setup, const Selection& selection);
std::string device_line(const Device& device);
std::string compiling_line(std::size_t done, std::size_t total);
std::string known_issue_line(const KnownIssue& issue);
std::string witness_line(const Bug& bug);
std::string bugs_line(const Survey& survey, const Toolchain& toolchain);
std::string running_line(const OpenCase& open, const CaseResult& result, const Options& options);
std::string outcome_line(const OpenCase& open, const CaseResult& result, Circumstances how);
std::string whole_test_line(const CaseResult& result, std::string_view cause_of_death);
std::string test_line(const std::string& name);
std::string end_line(int exit_code, bool cut_short);

// The entry of a known-issues file that the draft stands for.
std::string toml_of(const Draft& draft);

}  // namespace cts
