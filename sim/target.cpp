#include "target.hpp"

#include <algorithm>
#include <array>

#include "basics.hpp"

namespace hipsim {
namespace {

using enum AtomicSupport;

// The last two columns follow AMD's "Hardware atomics operation support", for discrete GPUs.
// clang-format off
constexpr auto architectures = std::to_array<Architecture>({
  // name     features           major wave packed fabric local floats  what PCIe lacks
  {"gfx90a",  "sramecc+:xnack-", 9,    64,  true,  true,  does_nothing, does_nothing},
  {"gfx942",  "sramecc+:xnack-", 9,    64,  true,  true,  works,        device_scope_only},
  {"gfx1030", "",                10,   32,  false, false, does_nothing, does_nothing},
  {"gfx1100", "",                11,   32,  true,  false, does_nothing, does_nothing},
  {"gfx1201", "",                12,   32,  true,  false, works,        device_scope_only},
});
// clang-format on

const Architecture& find_architecture(std::string_view name) {
  std::string known;
  for (const Architecture& architecture : architectures) {
    if (architecture.name == name) return architecture;
    known += join(" ", architecture.name);
  }
  refuse("unknown architecture '", name, "'; hipsim has", known);
}

}  // namespace

Target::Target(std::string_view id)
    : architecture_(&find_architecture(id.substr(0, id.find(':')))),
      features_(split(architecture_->default_features, ':')) {
  const std::vector<std::string> parts = split(id, ':');
  for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
    const auto feature = std::ranges::find_if(features_, [&](const std::string& known) {
      const std::string name = known.substr(0, known.size() - 1);
      return *part == name + '+' || *part == name + '-';
    });
    if (feature == features_.end()) refuse(architecture_->name, " has no feature '", *part, "'");
    *feature = *part;
  }
}

std::string Target::id() const {
  std::string id(architecture_->name);
  for (const std::string& feature : features_) id += ':' + feature;
  return id;
}

bool Target::runs(std::string_view id) const {
  const std::vector<std::string> parts = split(id, ':');
  return !parts.empty() && parts.front() == architecture_->name &&
         std::all_of(parts.begin() + 1, parts.end(), [&](const std::string& feature) {
           return std::ranges::count(features_, feature) != 0;
         });
}

}  // namespace hipsim
