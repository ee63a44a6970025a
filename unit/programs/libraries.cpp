#include "register.hpp"

namespace cts::programs {
namespace {

const Scenario scenario{
    "HIP's wrappers and std::atomic_ref give right results in generated kernels, and the wrappers "
    "pass data between threads when used with __threadfence. These programs include a header, and "
    "so are compiled separately from the others. std::atomic_ref needs a clang that has "
    "--hipstdpar.",
    "https://rocm.docs.amd.com/projects/HIP/en/latest/how-to/"
    "hip_cpp_language_extensions.html#atomic-functions"};

[[maybe_unused]] const bool registered = [] {
  Theme contexts{Kind::context, {}, Library::hip};
  Theme hand_offs{Kind::hand_off, {}, Library::hip};
  Theme references{Kind::context, {}, Library::atomic_ref};
  for (const ApiInfo& api : api_table) {
    if (is_in_atomic_ref(api)) references.pins.push_back({{"function", api.name}});
    if (api.is_builtin()) continue;
    contexts.pins.push_back({{"function", api.name}});
    if (!can_signal(api)) continue;
    hand_offs.pins.push_back({{"by", "flag"}, {"lanes", "each"}, {"signal", api.name}});
    if (can_poll(api)) hand_offs.pins.back().emplace_back("poll", api.name);
  }
  constexpr Counts counts{.quick = 4, .standard = 25, .full = 250};
  register_programs("Contexts_Of_Wrappers", "[atomics][generated][wrapper]", contexts, counts);
  register_programs("Hand_Offs_By_Wrappers", "[atomics][generated][wrapper]", hand_offs, counts);
  register_programs("Contexts_Of_Atomic_Ref", "[atomics][generated][gnu]", references, counts);
  return true;
}();

}  // namespace
}  // namespace cts::programs
