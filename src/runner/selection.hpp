// The tests that the filters select.
#pragma once

#include <catch2/catch_session.hpp>

namespace cts {

struct Selection {
  bool all_have_histograms = false;
  bool several_names = false;  // as ctest counts them, with all of a test's types as one
};

// Throws BadInput for a filter or a --require that no test answers to.
Selection check_selection(Catch::Session& session);

}  // namespace cts
