#include "weak/reports.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <mutex>

#include "loader/source_lines.hpp"

namespace hipsim::weak {
namespace {

// More than these would bury the first.
constexpr std::size_t max_reports = 8;

std::string text_of(const Finding& finding) {
  return join(finding.about_first, finding.first.describe(), '\n', finding.about_second,
              finding.second.instruction != nullptr ? finding.second.describe() : "");
}

}  // namespace

struct Reports::Hints {
  static void print_at_exit(int status, void* argument) {
    const std::unique_ptr<std::shared_ptr<Hints>> owner(
        static_cast<std::shared_ptr<Hints>*>(argument));
    Hints& hints = **owner;
    const std::scoped_lock lock(hints.mutex);
    if (status == 0 || hints.texts.empty()) return;
    warn(join("the program failed, and --explain found only atomic or volatile loads that were ",
              "stale, which a right program can have too.",
              hints.are_all ? "" : join(" These are the last ", max_reports, " of them.")));
    for (const std::string& text : hints.texts) warn(text);
  }

  std::mutex mutex;
  std::deque<std::string> texts;
  bool are_all = true;
};

// The source lines if there are any, since one line may be unrolled into many instructions.
const std::string& Reports::place_of(const Site& site) {
  const auto [found, is_new] = places_.try_emplace(site.instruction);
  std::string& place = found->second;
  if (!is_new || site.instruction == nullptr) return place;
  const u64 address = site.instruction->address;
  for (const std::string& line :
       source_lines(site.program->object().file(), address - site.program->base())) {
    place += line + '\n';
  }
  if (place.empty()) place = hex(address);
  return place;
}

Reports::Places Reports::places_of(const Finding& finding) {
  return std::minmax(place_of(finding.first), place_of(finding.second));
}

void Reports::print(const Finding& finding) {
  if (printed_.size() > max_reports || !printed_.insert(places_of(finding)).second) return;
  warn(printed_.size() <= max_reports
           ? text_of(finding)
           : join("--explain found more than these ", max_reports, ", and leaves out the rest."));
  if (!hints_) return;
  const std::scoped_lock lock(hints_->mutex);
  hints_->texts.clear();
}

void Reports::keep_as_hint(const Finding& finding) {
  if (!printed_.empty() || !hinted_.insert(places_of(finding)).second) return;
  if (!hints_) {
    hints_ = std::make_shared<Hints>();
    on_exit(Hints::print_at_exit, new std::shared_ptr(hints_));
  }
  const std::scoped_lock lock(hints_->mutex);
  hints_->texts.push_back(text_of(finding));
  hints_->are_all = hinted_.size() <= max_reports;
  if (!hints_->are_all) hints_->texts.pop_front();
}

}  // namespace hipsim::weak
