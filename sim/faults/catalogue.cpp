#include "basics.hpp"
#include "faults/fault.hpp"

namespace hipsim {

std::vector<const Fault*> faults() {
  std::vector<const Fault*> all;
  for (const auto family : {update_faults, race_faults, integer_faults, compare_faults,
                            float_faults, lane_faults, access_faults, order_faults}) {
    for (const Fault& fault : family()) all.push_back(&fault);
  }
  return all;
}

const Fault& find_fault(std::string_view name) {
  for (const Fault* const fault : faults()) {
    if (fault->name == name) return *fault;
  }
  give_up("unknown fault '", name, "' (see --list-faults)");
}

}  // namespace hipsim
