#include "version.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <stdexcept>
#include <string>

#include "cts/text.hpp"

namespace cts {
namespace {

// Takes "15.0.6" off the front of `text`, and leaves whatever follows it.
std::vector<unsigned> take_components(std::string_view& text) {
  std::vector<unsigned> components;
  const char* next = text.data();
  const char* const end = next + text.size();
  for (;;) {
    unsigned value = 0;
    const auto [stop, error] = std::from_chars(next, end, value);
    if (error != std::errc{}) break;
    components.push_back(value);
    text = {stop, end};
    if (!text.starts_with('.')) break;
    next = stop + 1;
  }
  return components;
}

bool take(std::string_view& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

}  // namespace

VersionRange::VersionRange(std::string_view text) {
  const std::string complaint =
      concat("'", text, "' is not a version range such as \"15\" or \">=5.2 <6\"");
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) {
    std::string_view rest = word;
    Bound bound;
    bound.allows_older = take(rest, '<');
    bound.allows_newer = !bound.allows_older && take(rest, '>');
    bound.allows_equal = take(rest, '=') || !(bound.allows_older || bound.allows_newer);
    bound.components = take_components(rest);
    if (bound.components.empty() || !rest.empty()) throw std::invalid_argument(complaint);
    bounds_.push_back(bound);
  }
  if (bounds_.empty()) throw std::invalid_argument(complaint);
}

bool VersionRange::contains(std::string_view version) const {
  const std::vector<unsigned> whole = take_components(version);
  return std::ranges::all_of(bounds_, [&](const Bound& bound) {
    if (whole.empty()) return false;
    std::vector<unsigned> compared = whole;
    compared.resize(bound.components.size());
    if (compared == bound.components) return bound.allows_equal;
    return compared < bound.components ? bound.allows_older : bound.allows_newer;
  });
}

}  // namespace cts
