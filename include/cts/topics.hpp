// A topic lists the cases of one kind of test, for any function and type.
#pragma once

#include <optional>
#include <vector>

#include "cts/case.hpp"
#include "cts/options.hpp"

namespace cts {

struct Subject {
  Api api;
  Type type;
  Level level;
};

using Cases = std::vector<Case>;

namespace topics {

// Where an axis is left open, the cases go through its values.
Cases scope(const Subject& subject, std::optional<Scope> only_scope = {},
            std::optional<Pattern> only_pattern = {});
Cases parties(const Subject& subject, Parties who, std::optional<Pattern> only_pattern = {});

Cases lanes(const Subject& subject);
Cases orders(const Subject& subject);
Cases edge_values(const Subject& subject);
Cases memory(const Subject& subject);
Cases managed_memory(const Subject& subject);
Cases uniform_address(const Subject& subject);

// Random lanes of 64 blocks of 256 threads, all on one cell.
Cases random_lanes_on_one_cell(const Subject& subject, Shape shape);

}  // namespace topics

}  // namespace cts
