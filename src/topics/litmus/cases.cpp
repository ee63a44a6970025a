#include "cases.hpp"

#include <algorithm>

namespace cts::litmus {
namespace {

// Each in the order of its enumeration. Users' filters and known-issues files hold these words.
constexpr std::string_view orderings[] = {"relaxed", "release-acquire", "acq_rel", "seq_cst"};
constexpr std::string_view placements[] = {"lanes",      "waves",     "cluster",    "blocks",
                                           "host-first", "host-last", "peer-first", "peer-last"};

// As far apart as the scope and the memory allow.
Placement placement_for(const Spec& spec) {
  if (spec.scope == Scope::wavefront) return Placement::lanes;
  if (spec.scope == Scope::workgroup || spec.space == Space::shared) return Placement::waves;
  return spec.scope == Scope::cluster ? Placement::cluster : Placement::blocks;
}

Cases at_scope(Primitive primitive, Scope scope) {
  Cases cases;
  for_each_test(primitive, scope,
                [&](const Spec& spec) { cases.push_back({spec, placement_for(spec)}); });
  return cases;
}

// The quick level keeps the one litmus test that every function has.
void thin_out(Cases& cases, Level level) {
  if (level != Level::quick) return;
  std::erase_if(cases, [](const Case& each) {
    return each.spec.litmus != LitmusId::plain_message_passing ||
           each.spec.ordering != Ordering::seq_cst;
  });
}

}  // namespace

std::string_view function_name(Primitive primitive, Scope scope) {
  const FenceInfo* const fence = find_fence(primitive.fence, scope);
  return fence != nullptr ? fence->name : cts::info(primitive.api).name;
}

Parameters parameters_of(const Case& test_case) {
  const Spec& spec = test_case.spec;
  const FenceInfo* const fence = find_fence(spec.primitive.fence, spec.scope);
  Parameters parameters;
  (fence != nullptr ? parameters.function(*fence) : parameters.function(spec.primitive.api))
      .add_word("litmus", info(spec.litmus).name)
      .add("through", function_name(spec.primitive, spec.scope))
      .add("order", orderings[static_cast<int>(spec.ordering)])
      .add("scope", word_for(spec.scope))
      .add("space", word_for(spec.space))
      .add("memory", test_case.on_peer ? "another-gpu" : word_for(test_case.memory))
      .add("parties", placements[static_cast<int>(test_case.placement)]);
  return parameters;
}

Arrangement arrangement_of(const Case& test_case) {
  const Litmus& litmus = info(test_case.spec.litmus);
  const Placement placement = test_case.placement;
  std::vector<Seat> seats(1);
  for (unsigned thread = 1; thread < litmus.thread_count(); ++thread) {
    // A thread whose first event is at workgroup scope follows one that ends at it.
    const bool stays = placement <= Placement::waves || litmus.threads[thread][0].in_workgroup;
    const Seat last = seats.back();
    seats.push_back(placement == Placement::lanes ? last
                    : stays                       ? Seat{last.block, last.wave + 1}
                                                  : Seat{last.block + 1});
  }
  seats[test_case.outsider()].is_outside = test_case.has_host() || test_case.has_peer();
  return {seats,
          placement,
          litmus.locations(),
          test_case.memory,
          test_case.spec.space,
          test_case.on_peer};
}

Cases on_one_gpu(Primitive primitive, Level level, std::initializer_list<Ordering> wanted) {
  Cases cases;
  for (const Scope scope : all_scopes) {
    if (level == Level::quick && scope != plain_kernel(primitive.api, Type::u32).scope) continue;
    for (const Case& each : at_scope(primitive, scope)) {
      if (std::ranges::count(wanted, each.spec.ordering) > 0) cases.push_back(each);
    }
  }
  return cases;
}

Cases with_outsider(Primitive primitive, Level level, Outsider outsider) {
  const bool host = outsider == Outsider::host;
  const Memory memory = host ? Memory::host_coherent : Memory::fine_grained;
  Cases cases;
  for (const Case& each : at_scope(primitive, Scope::system)) {
    cases.push_back({each.spec, host ? Placement::host_first : Placement::peer_first, memory});
    if (level == Level::quick) continue;
    cases.push_back({each.spec, host ? Placement::host_last : Placement::peer_last, memory});
  }
  thin_out(cases, level);
  return cases;
}

Cases threadfence(Scope scope, Level level, Setting setting) {
  Cases cases = at_scope({.fence = Fence::threadfence}, scope);
  std::erase_if(cases, [&](const Case& each) { return each.spec.space != setting.space; });
  for (Case& each : cases) {
    each.memory = setting.memory;
    each.on_peer = setting.on_peer;
  }
  thin_out(cases, level);
  return cases;
}

}  // namespace cts::litmus
