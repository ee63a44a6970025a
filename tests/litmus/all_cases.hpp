// Every case of every litmus test.
#pragma once

#include "litmus/cases.hpp"

namespace cts::litmus {

inline Cases all_cases() {
  Cases cases;
  for_each_through([&](Through through) {
    for (const auto topic : {topics::acquire_release, topics::sequential_consistency,
                             topics::coherence, topics::with_host, topics::with_peer}) {
      for (const Case& each : topic(through, Level::standard)) cases.push_back(each);
    }
  });
  return cases;
}

}  // namespace cts::litmus
