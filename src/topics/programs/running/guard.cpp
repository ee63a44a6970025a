#include "guard.hpp"

#include <map>
#include <mutex>

#include "cts/known_bugs/witness.hpp"
#include "cts/runner/bugs.hpp"
#include "cts/text.hpp"
#include "topics/programs/generator/hazards.hpp"

namespace cts::programs {
namespace {

Presence presence_of(const Bug& bug, const Compiler& compiler) {
  static std::mutex mutex;
  static auto& found = *new std::map<std::pair<const Bug*, Command>, Presence>;
  const std::scoped_lock lock(mutex);
  const std::pair key(&bug, compiler.flags);
  if (!found.contains(key)) {
    const Toolchain& toolchain = compiler.toolchain;
    found[key] = look_for(bug, {toolchain.compiler_path, compiler.flags,
                                toolchain.architectures.front(), compiler.run})
                     .presence;
  }
  return found[key];
}

}  // namespace

std::optional<Outcome> unless_harmless(const Program& program, const Compiler& compiler) {
  for (const auto& [name, may_trigger] : all_hazards()) {
    if (!may_trigger(program)) continue;
    const Bug& bug = *bug_named(name);
    const Presence presence = presence_of(bug, compiler);
    if (presence == Presence::absent) continue;
    return skipped(
        Reason::could_harm_gpu,
        concat("the compiler ", presence == Presence::present ? "has " : "may have ", name,
               ", which can cause ", bug.danger, "; to protect the GPU, only hipsim runs this"));
  }
  return std::nullopt;
}

}  // namespace cts::programs
