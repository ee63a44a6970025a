#include "tally.hpp"

#include <algorithm>
#include <utility>

#include "cts/text.hpp"

namespace cts::litmus {
namespace {

std::uint8_t final_values(const Spec& spec, std::span<const Word> cells,
                          const Parameters& parameters, unsigned instance) {
  const Layout& layout = parameters.layout;
  const std::size_t piece = std::size_t{instance / layout.span} * layout.words();
  const auto value = [&](Flag flag) {
    const unsigned word = layout.word_of(instance, spec.one_location ? x : flag);
    const unsigned decoded = decode(cells[piece + word], parameters.encoding.seen);
    return decoded == 0 ? Report::garbage : decoded;  // both parties wrote over it
  };
  return Report::pack(Report::met, value(x), value(y));
}

bool starts_as_forbidden(const Shape& shape, const Tally::Values& values, std::size_t count) {
  return std::ranges::equal(std::span(values).first(count), std::span(shape.observed).first(count),
                            {}, {}, &Observed::forbidden);
}

bool is_weak(const Shape& shape, const Tally::Values& values) {
  return starts_as_forbidden(shape, values, values.size());
}

bool is_forbidden(const Shape& shape, const Tally::Values& values) {
  return is_weak(shape, values) || std::ranges::count(values, Report::garbage) > 0;
}

std::string text_of(const Shape& shape, const Tally::Values& values) {
  std::string text;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (values[index] == Report::unread) continue;
    text += concat(text.empty() ? "" : " ", shape.observed[index].label, '=',
                   values[index] == Report::garbage ? "garbage" : std::to_string(values[index]));
  }
  return text;
}

// The weak outcome has a row even where neither showed it.
std::vector<HistogramRow> histogram_of(const Tally& test, const Tally& control) {
  const Shape& shape = test.shape();
  Tally::Values weak;
  for (const Observed& observed : std::span(shape.observed).first(shape.observed_count())) {
    weak.push_back(observed.forbidden);
  }
  std::map<Tally::Values, HistogramRow> rows{{weak, {}}};
  for (const auto& [values, count] : test.outcomes()) rows[values].count = count;
  for (const auto& [values, count] : control.outcomes()) rows[values].control = count;
  std::vector<HistogramRow> histogram;
  histogram.reserve(rows.size());
  for (const auto& [values, row] : rows) {
    histogram.push_back(
        {text_of(shape, values), row.count, row.control, is_forbidden(shape, values)});
  }
  return histogram;
}

Outcome verdict_on(const Tally& test, const Tally& control, std::span<const HistogramRow> rows) {
  if (const std::uint64_t missing = test.unreported() + control.unreported(); missing > 0) {
    return failed(FailureKind::nothing_ran, concat(missing, " instances were not reported on"));
  }
  std::uint64_t instances = 0;
  for (const HistogramRow& row : rows) instances += row.count;
  for (const HistogramRow& row : rows) {
    if (!row.forbidden || row.count == 0) continue;
    return failed(FailureKind::forbidden_outcome,
                  concat("the memory model forbids the outcome ", row.outcome, "\n", row.count,
                         " of ", instances, " instances ended in it"));
  }
  if (!test.tested_something()) return skipped("the parties never met");
  const bool confirmed = std::ranges::any_of(
      control.outcomes(), [&](const auto& each) { return is_weak(test.shape(), each.first); });
  return passed(instances,
                confirmed ? "" : "unconfirmed: the control never showed the weak outcome");
}

}  // namespace

void Tally::add(const Observation& seen, const Parameters& parameters) {
  const unsigned parties = shape().party_count();
  std::vector<Reports> all(parameters.instances);
  for (unsigned party = 0; party < parties; ++party) {
    const std::uint8_t* const reports = &seen.reports[party * all.size()];
    for (std::size_t index = 0; index < all.size(); ++index) {
      all[index] |= Reports{reports[index]} << 8 * party;
    }
  }
  for (unsigned index = 0; !seen.cells.empty() && index < all.size(); ++index) {
    all[index] |= Reports{final_values(spec_, seen.cells, parameters, index)} << 8 * parties;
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
  for (unsigned party = 0; party < shape().party_count(); ++party) {
    status = std::min(status, Report::status(reports >> 8 * party));
  }
  return status;
}

Tally::Values Tally::values_of(Reports reports) const {
  Values values;
  const unsigned parties = shape().party_count();
  for (unsigned party = 0; party < parties; ++party) {
    for (unsigned step = 0; step < max_steps; ++step) {
      if (!shape().parties[party][step].observes()) continue;
      values.push_back(Report::value(reports >> 8 * party, step));
    }
  }
  if (!values.empty()) return values;
  return {Report::value(reports >> 8 * parties, x), Report::value(reports >> 8 * parties, y)};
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
           starts_as_forbidden(shape(), values_of(each.first), shape().premise);
  });
}

Outcome judge(const Tally& test, const Tally& control) {
  std::vector<HistogramRow> histogram = histogram_of(test, control);
  Outcome outcome = verdict_on(test, control, histogram);
  outcome.histogram = std::move(histogram);
  return outcome;
}

}  // namespace cts::litmus
