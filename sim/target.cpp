#include "target.hpp"

#include <algorithm>
#include <array>

#include "basics.hpp"

namespace hipsim {
namespace {

using enum AtomicSupport;

// A row's names are one family, whose members differ in nothing that hipsim models. The last two
// columns follow AMD's "Hardware atomics operation support", for discrete GPUs.
// clang-format off
constexpr auto families = std::to_array<Architecture>({
  // names    generic            features           major wave LDS  packed fabric local floats  what PCIe lacks
  {"gfx90a",  "",                "sramecc+:xnack-", 9,    64,  64,  true,  true,  does_nothing, does_nothing},
  {"gfx942",  "gfx9-4-generic",  "sramecc+:xnack-", 9,    64,  64,  true,  true,  works,        device_scope_only},
  {"gfx950",  "gfx9-4-generic",  "sramecc+:xnack-", 9,    64,  160, true,  true,  works,        device_scope_only},
  {"gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036",
              "gfx10-3-generic", "",                10,   32,  64,  false, false, does_nothing, does_nothing},
  {"gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153",
              "gfx11-generic",   "",                11,   32,  64,  true,  false, does_nothing, does_nothing},
  {"gfx1201 gfx1200",
              "gfx12-generic",   "",                12,   32,  64,  true,  false, works,        device_scope_only},
});
// clang-format on

bool answers_to(const Architecture& architecture, std::string_view name) {
  return !name.empty() && (name == architecture.name || name == architecture.generic);
}

Architecture find_architecture(std::string_view name) {
  std::string known;
  for (const Architecture& family : families) {
    for (const std::string& member : split(family.name, ' ')) {
      Architecture architecture = family;
      architecture.name = family.name.substr(family.name.find(member), member.size());
      if (answers_to(architecture, name)) return architecture;
    }
    known += join(' ', family.name);
  }
  give_up("unknown architecture '", name, "'; hipsim has", known, ", and their generic targets");
}

}  // namespace

Target::Target(std::string_view id)
    : architecture_(find_architecture(id.substr(0, id.find(':')))),
      features_(split(architecture_.default_features, ':')) {
  const std::vector<std::string> parts = split(id, ':');
  for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
    const auto feature = std::ranges::find_if(features_, [&](const std::string& known) {
      const std::string name = known.substr(0, known.size() - 1);
      return *part == name + '+' || *part == name + '-';
    });
    if (feature == features_.end()) give_up(architecture_.name, " has no feature '", *part, "'");
    *feature = *part;
  }
}

std::string Target::id() const {
  std::string id(architecture_.name);
  for (const std::string& feature : features_) id += ':' + feature;
  return id;
}

bool Target::runs(std::string_view id) const {
  const std::vector<std::string> parts = split(id, ':');
  return !parts.empty() && answers_to(architecture_, parts.front()) &&
         std::all_of(parts.begin() + 1, parts.end(), [&](const std::string& feature) {
           return std::ranges::count(features_, feature) != 0;
         });
}

}  // namespace hipsim
