// Users' filters and known-issues files hold these words, so they never change.
#include "cts/case_words.hpp"

namespace cts {
namespace {

// Each in the order of its enumeration.
constexpr std::string_view scopes[] = {"singlethread", "wavefront", "workgroup",
                                       "cluster",      "agent",     "system"};
constexpr std::string_view orders[] = {"relaxed", "consume", "acquire",
                                       "release", "acq_rel", "seq_cst"};
constexpr std::string_view spaces[] = {"global", "shared", "generic"};
constexpr std::string_view shapes[] = {"per-lane", "uniform-address", "uniform-operand",
                                       "constant-operand"};
constexpr std::string_view patterns[] = {"same", "adjacent", "scattered"};
constexpr std::string_view masks[] = {"all",         "none",      "first-lane", "last-lane",
                                      "alternating", "half-wave", "not-lane-0", "random"};
constexpr std::string_view blocks[] = {"several-waves", "one-wave", "partial-wave", "largest"};
constexpr std::string_view memories[] = {"device",           "fine-grained",      "host-coherent",
                                         "host-noncoherent", "host-registered",   "device-variable",
                                         "managed",          "managed-prefetched"};
constexpr std::string_view parties[] = {"one-kernel", "two-streams", "host-and-gpu", "peers",
                                        "host-and-peers"};
constexpr std::string_view grids[] = {"two-blocks", "fills-device", "64x256"};

}  // namespace

std::string_view word_for(Scope scope) { return scopes[static_cast<int>(scope)]; }
std::string_view word_for(Order order) { return orders[static_cast<int>(order)]; }
std::string_view word_for(Pattern pattern) { return patterns[static_cast<int>(pattern)]; }
std::string_view word_for(Space space) { return spaces[static_cast<int>(space)]; }
std::string_view word_for(Memory memory) { return memories[static_cast<int>(memory)]; }

std::string name_of(const Case& test_case) {
  const KernelSpec& kernel = test_case.kernel;
  const ApiInfo& api = info(kernel.api);
  std::string name(api.name);
  const auto add = [&](std::string_view axis, const std::string_view* words, auto value) {
    name.append(" ").append(axis).append("=").append(words[static_cast<int>(value)]);
  };
  add("scope", scopes, kernel.scope);
  if (api.takes_order_and_scope()) add("order", orders, kernel.order);
  if (api.returns_flag()) add("failure", orders, kernel.failure_order);
  if (kernel.weak) name += " weak";
  if (kernel.is_volatile) name += " volatile";
  if (kernel.any_memory) name += " any-memory";
  add("space", spaces, kernel.space);
  add("shape", shapes, kernel.shape);
  name += kernel.discards ? " result=discarded" : " result=used";
  if (test_case.edge_values) return name + " values=edge";

  add("pattern", patterns, test_case.pattern);
  add("mask", masks, test_case.mask);
  if (test_case.grid != Grid::fixed_64x256) add("block", blocks, test_case.block);
  add("grid", grids, test_case.grid);
  add("memory", memories, test_case.memory);
  if (test_case.parties != Parties::one_kernel) add("parties", parties, test_case.parties);
  return name;
}

}  // namespace cts
