#include "cases.hpp"

#include "cts/case_words.hpp"
#include "cts/text.hpp"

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

Cases at_scope(Through through, Scope scope) {
  Cases cases;
  for_each_test(through, scope,
                [&](const Spec& spec) { cases.push_back({spec, placement_for(spec)}); });
  return cases;
}

Cases ordered_by(Through through, Level level, Ordering weakest, Ordering strongest) {
  Cases cases;
  for (const Scope scope : all_scopes) {
    if (level == Level::quick && scope != Scope::agent) continue;
    for (const Case& each : at_scope(through, scope)) {
      if (each.spec.ordering >= weakest && each.spec.ordering <= strongest) cases.push_back(each);
    }
  }
  return cases;
}

// The quick level keeps the one shape that every function has.
void thin_out(Cases& cases, Level level) {
  if (level != Level::quick) return;
  std::erase_if(cases, [](const Case& each) {
    return each.spec.shape != ShapeId::plain_message_passing ||
           each.spec.ordering != Ordering::seq_cst;
  });
}

Cases with_outsider(Through through, Level level, Memory memory, Placement first, Placement last) {
  Cases cases;
  for (const Case& each : at_scope(through, Scope::system)) {
    cases.push_back({each.spec, first, memory});
    if (level != Level::quick) cases.push_back({each.spec, last, memory});
  }
  thin_out(cases, level);
  return cases;
}

}  // namespace

std::string_view function_name(Through through, Scope scope) {
  switch (through.fence) {
    case Fence::none: return cts::info(through.api).name;
    case Fence::amdgcn: return "__builtin_amdgcn_fence";
    case Fence::scoped: return "__scoped_atomic_thread_fence";
    case Fence::threadfence: break;
  }
  if (scope == Scope::workgroup) return "__threadfence_block";
  return scope == Scope::system ? "__threadfence_system" : "__threadfence";
}

std::string name_of(const Case& test_case) {
  const Spec& spec = test_case.spec;
  return concat(info(spec.shape).name, " through=", function_name(spec.through, spec.scope),
                " order=", orderings[static_cast<int>(spec.ordering)],
                " scope=", word_for(spec.scope), " space=", word_for(spec.space),
                " memory=", test_case.on_peer ? "another-gpu" : word_for(test_case.memory),
                " parties=", placements[static_cast<int>(test_case.placement)]);
}

namespace topics {

Cases acquire_release(Through through, Level level) {
  return ordered_by(through, level, Ordering::release_acquire, Ordering::acq_rel);
}

Cases sequential_consistency(Through through, Level level) {
  return ordered_by(through, level, Ordering::seq_cst, Ordering::seq_cst);
}

Cases coherence(Through through, Level level) {
  return ordered_by(through, level, Ordering::relaxed, Ordering::relaxed);
}

Cases with_host(Through through, Level level) {
  return with_outsider(through, level, Memory::host_coherent, Placement::host_first,
                       Placement::host_last);
}

Cases with_peer(Through through, Level level) {
  return with_outsider(through, level, Memory::fine_grained, Placement::peer_first,
                       Placement::peer_last);
}

Cases threadfence(Scope scope, Where where, Level level) {
  Cases cases = at_scope({.fence = Fence::threadfence}, scope);
  const Space space = where == Where::shared ? Space::shared : Space::global;
  std::erase_if(cases, [&](const Case& each) { return each.spec.space != space; });
  for (Case& each : cases) {
    if (where == Where::pinned) each.memory = Memory::host_coherent;
    if (where == Where::managed) each.memory = Memory::managed;
    each.on_peer = where == Where::peer;
  }
  thin_out(cases, level);
  return cases;
}

}  // namespace topics

}  // namespace cts::litmus
