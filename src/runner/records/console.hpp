// What a person sees of a run.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "cts/runner/context.hpp"
#include "tally.hpp"

namespace cts {

// Writes through C's streams, which Catch2 does not capture into its reports.
class Console {
 public:
  Console(std::FILE* stream, const Options& options);

  void greet(const Setup& setup);
  void show_progress(const std::string& test, const Tally& tally);

  // Shows the first few red results and errors in full. Under --case, known failures too.
  void offer(const CaseResult& result);
  // For a process's death: any that did not pass.
  void show_all_from_now_on() { shows_all_ = shows_known_ = true; }

  // From now on, offer() shows the histogram of every case that has one.
  void show_all_histograms() { all_histograms_ = true; }

  void summarize(const Tally& tally, double seconds);
  void show_gate(std::string_view gate);
  void show_error(std::string_view message);
  void print(const std::string& text);

 private:
  void show(const CaseResult& result);

  std::FILE* stream_;
  bool is_terminal_;
  bool shows_known_;
  bool shows_all_ = false;
  bool all_histograms_ = false;
  bool progress_showing_ = false;
  std::string device_ = "no device";
  unsigned shown_ = 0;
  std::string last_drafted_test_;
};

void print_error(std::string_view message);

}  // namespace cts
