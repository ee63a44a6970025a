#include "tally.hpp"

#include <algorithm>
#include <utility>

#include "cts/text.hpp"
#include "verdicts.hpp"

namespace cts::litmus {
namespace {

std::uint8_t final_values(const Spec& spec, std::span<const Word> locations,
                          const Arguments& parameters, unsigned instance) {
  const Layout& layout = parameters.layout;
  const std::size_t piece = std::size_t{instance / layout.span} * layout.words();
  const auto value = [&](Location location) {
    const unsigned word = layout.word_of(instance, spec.one_location ? x : location);
    const unsigned decoded = decode(locations[piece + word], parameters.encoding.seen);
    return decoded == 0 ? Report::garbage : decoded;  // both threads wrote over it
  };
  return Report::pack(Report::met, value(x), value(y));
}

bool starts_as_forbidden(const Litmus& litmus, const Tally::Values& values, std::size_t count) {
  return std::ranges::equal(std::span(values).first(count), std::span(litmus.observed).first(count),
                            {}, {}, &Observed::forbidden);
}

bool is_weak(const Litmus& litmus, const Tally::Values& values) {
  return starts_as_forbidden(litmus, values, values.size());
}

bool is_forbidden(const Litmus& litmus, const Tally::Values& values) {
  return is_weak(litmus, values) || std::ranges::count(values, Report::garbage) > 0;
}

std::string text_of(const Litmus& litmus, const Tally::Values& values) {
  std::string text;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (values[index] == Report::unread) continue;
    text += concat(text.empty() ? "" : " ", litmus.observed[index].label, '=',
                   values[index] == Report::garbage ? "garbage" : std::to_string(values[index]));
  }
  return text;
}

// The weak outcome has a row even where neither showed it.
std::vector<HistogramRow> histogram_of(const Tally& test, const Tally& control) {
  const Litmus& litmus = test.litmus();
  Tally::Values weak;
  for (const Observed& observed : std::span(litmus.observed).first(litmus.observed_count())) {
    weak.push_back(observed.forbidden);
  }
  std::map<Tally::Values, HistogramRow> rows{{weak, {}}};
  for (const auto& [values, count] : test.outcomes()) rows[values].count = count;
  for (const auto& [values, count] : control.outcomes()) rows[values].control = count;
  std::vector<HistogramRow> histogram;
  histogram.reserve(rows.size());
  for (const auto& [values, row] : rows) {
    histogram.push_back(
        {text_of(litmus, values), row.count, row.control, is_forbidden(litmus, values)});
  }
  return histogram;
}

Outcome verdict_on(const Tally& test, const Tally& control, std::span<const HistogramRow> rows) {
  if (const std::uint64_t missing = test.unreported() + control.unreported(); missing > 0) {
    return failed(FailureKind::nothing_ran, concat(missing, " instances recorded no result"));
  }
  std::uint64_t instances = 0;
  for (const HistogramRow& row : rows) instances += row.count;
  for (const HistogramRow& row : rows) {
    if (!row.forbidden || row.count == 0) continue;
    Outcome failure = forbidden_outcome("the memory model", row.outcome, row.count, instances);
    const auto has_garbage = [](const auto& each) {
      return std::ranges::count(each.first, Report::garbage) > 0;
    };
    if (std::ranges::none_of(test.outcomes(), has_garbage)) failure.explanation = weak_outcome;
    return failure;
  }
  if (!test.tested_something()) return never_met();
  const bool confirmed = std::ranges::any_of(
      control.outcomes(), [&](const auto& each) { return is_weak(test.litmus(), each.first); });
  return passed_beside_control(instances, confirmed);
}

}  // namespace

void Tally::add(const Observation& seen, const Arguments& parameters) {
  const unsigned threads = litmus().thread_count();
  std::vector<Reports> all(parameters.instances);
  for (unsigned thread = 0; thread < threads; ++thread) {
    const std::uint8_t* const reports = &seen.reports[thread * all.size()];
    for (std::size_t index = 0; index < all.size(); ++index) {
      all[index] |= Reports{reports[index]} << 8 * thread;
    }
  }
  for (unsigned index = 0; !seen.locations.empty() && index < all.size(); ++index) {
    all[index] |= Reports{final_values(spec_, seen.locations, parameters, index)} << 8 * threads;
  }
  // There are few different endings, so a slot seldom changes hands and has to go to the map.
  struct {
    Reports reports = 0;
    std::uint64_t count = 0;
  } slots[256];
  for (const Reports reports : all) {
    auto& slot = slots[reports * 0x9e3779b1 >> 24];
    if (slot.reports != reports && slot.count > 0)
      counts_[slot.reports] += std::exchange(slot.count, 0);
    slot.reports = reports;
    ++slot.count;
  }
  for (const auto& slot : slots) {
    if (slot.count > 0) counts_[slot.reports] += slot.count;
  }
}

unsigned Tally::status_of(Reports reports) const {
  unsigned status = Report::met;
  for (unsigned thread = 0; thread < litmus().thread_count(); ++thread) {
    status = std::min(status, Report::status(reports >> 8 * thread));
  }
  return status;
}

Tally::Values Tally::values_of(Reports reports) const {
  Values values;
  const unsigned threads = litmus().thread_count();
  for (unsigned thread = 0; thread < threads; ++thread) {
    for (unsigned event = 0; event < max_events; ++event) {
      if (!litmus().threads[thread][event].observes()) continue;
      values.push_back(Report::value(reports >> 8 * thread, event));
    }
  }
  if (!values.empty()) return values;
  return {Report::value(reports >> 8 * threads, x), Report::value(reports >> 8 * threads, y)};
}

std::map<Tally::Values, std::uint64_t> Tally::outcomes() const {
  std::map<Values, std::uint64_t> outcomes;
  for (const auto& [reports, count] : counts_) {
    if (status_of(reports) >= Report::alone) outcomes[values_of(reports)] += count;
  }
  return outcomes;
}

std::uint64_t Tally::unreported() const {
  std::uint64_t instances = 0;
  for (const auto& [reports, count] : counts_) {
    if (status_of(reports) == Report::never_ran) instances += count;
  }
  return instances;
}

bool Tally::tested_something() const {
  return std::ranges::any_of(counts_, [&](const auto& each) {
    return status_of(each.first) == Report::met &&
           starts_as_forbidden(litmus(), values_of(each.first), litmus().premise);
  });
}

Outcome judge(const Tally& test, const Tally& control) {
  std::vector<HistogramRow> histogram = histogram_of(test, control);
  Outcome outcome = verdict_on(test, control, histogram);
  outcome.histogram = std::move(histogram);
  return outcome;
}

}  // namespace cts::litmus
