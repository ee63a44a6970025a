#include "names.hpp"

namespace cts::litmus {
namespace {

const Scenario scenario{
    "__threadfence_block, __threadfence and __threadfence_system are seq_cst fences of a "
    "workgroup, a GPU and the system, on each kind of memory. The control is the same test "
    "without the fence.",
    "https://rocm.docs.amd.com/projects/HIP/en/latest/how-to/"
    "hip_cpp_language_extensions.html#memory-fence-instructions"};

constexpr Primitive primitive{.fence = Fence::threadfence};

void add_tests(std::string_view function, Scope scope) {
  const auto add = [&](const char* suffix, const char* tags, const auto& cases_at) {
    register_test(concat("Unit_", function, suffix),
                  tags_for(primitive, concat('[', word_for(scope), ']', tags), scope),
                  lister_of(cases_at));
  };
  const auto in = [scope](Setting setting) {
    return [=](Level level) { return threadfence(scope, level, setting); };
  };
  const auto with = [](Outsider outsider) {
    return [=](Level level) { return with_outsider(primitive, level, outsider); };
  };
  add("_Positive_Basic_Global", "", in({}));
  add("_Positive_Basic_Pinned", "[memory]", in({.memory = Memory::host_coherent}));
  add("_Positive_Basic_Managed", "[managed]", in({.memory = Memory::managed}));
  if (scope == Scope::system) {
    add("_Positive_Basic_Host", "[host]", with(Outsider::host));
    add("_Positive_Basic_Peer", "[multigpu]", with(Outsider::peer));
  } else {
    add("_Positive_Basic_Shared", "", in({.space = Space::shared}));
    add("_Positive_Basic_Peer", "[multigpu]", in({.on_peer = true}));
  }
}

[[maybe_unused]] const bool registered = [] {
  for (const FenceInfo& fence : fence_table) {
    if (fence.scope) add_tests(fence.name, *fence.scope);
  }
  return true;
}();

}  // namespace
}  // namespace cts::litmus
