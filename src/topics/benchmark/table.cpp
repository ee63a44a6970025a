#include "table.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <vector>

namespace cts::benchmark {
namespace {

// Events have a resolution, so a launch can seem to take no time.
double median_of(const Timing& timing) { return std::max(timing.median, 1e-9); }

double rate_of(const Timing& timing) {
  return static_cast<double>(timing.operations) / median_of(timing);
}

void print(std::ostream& text, const Group& group) {
  constexpr int label_width = 58;
  std::vector<std::pair<std::string, Timing>> rows(group.begin(), group.end());
  std::ranges::stable_sort(rows, std::greater(),
                           [](const auto& row) { return rate_of(row.second); });
  text << std::setw(2 + label_width) << "" << "median ms  spread     G op/s   slower\n";
  for (const auto& [label, timing] : rows) {
    const double slower = rate_of(rows.front().second) / rate_of(timing);
    const auto doublings = static_cast<std::size_t>(std::lround(std::log2(slower)));
    text << "  " << std::left << std::setw(label_width) << label << std::right << std::fixed;
    text << std::setprecision(3) << std::setw(9) << 1e3 * timing.median;
    text << std::setprecision(1) << std::setw(7)
         << 100 * (timing.high - timing.low) / median_of(timing) << '%';
    text << std::setprecision(3) << std::setw(11) << 1e-9 * rate_of(timing);
    text << std::setprecision(1) << std::setw(8) << slower << 'x';
    text << (doublings > 0 ? " " : "") << std::string(doublings, '#') << '\n';
  }
}

}  // namespace

std::string text_of(const Table& table) {
  std::ostringstream text;
  for (const auto& [heading, group] : table) {
    text << '\n' << heading << '\n';
    print(text, group);
  }
  return text.str();
}

}  // namespace cts::benchmark
