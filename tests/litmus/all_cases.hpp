// Every case of every litmus test.
#pragma once

#include "topics/litmus/cases.hpp"

namespace cts::litmus {

inline Cases all_cases() {
  Cases cases;
  for_each_primitive([&](Primitive primitive) {
    const Level level = Level::standard;
    for (const Cases& more : {on_one_gpu(primitive, level,
                                         {Ordering::relaxed, Ordering::release_acquire,
                                          Ordering::acq_rel, Ordering::seq_cst}),
                              with_outsider(primitive, level, Outsider::host),
                              with_outsider(primitive, level, Outsider::peer)}) {
      cases.insert(cases.end(), more.begin(), more.end());
    }
  });
  return cases;
}

}  // namespace cts::litmus
