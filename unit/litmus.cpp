// Litmus tests of memory order and scope, through every builtin and fence.
#include <functional>

#include "cts/case_words.hpp"
#include "cts/text.hpp"
#include "litmus/run.hpp"
#include "table_test.hpp"

namespace cts::litmus {
namespace {

using Topic = std::function<Cases(Level)>;

std::string tags_for(Through through, Scope scope) {
  const std::string own = tag_for(function_name(through, scope));
  if (through.fence != Fence::none) return own + "[fence]";
  const ApiInfo& api = cts::info(through.api);
  return concat(own, api.is_load_or_store() ? tag_for(cts::info(reader_of(through.api)).name) : "",
                api.family == Family::scoped ? "[scoped]" : "[builtin]");
}

// A store is tested with its load: __hip_atomic_load_store.
std::string subject_of(Through through) {
  std::string name(function_name(through, Scope::system));
  const std::size_t store = name.find("store");
  return store == std::string::npos ? name : name.insert(store, "load_");
}

void add_test(const std::string& name, const std::string& tags, const Topic& topic) {
  register_test(name, "[atomics][memorder]" + tags, [topic] { run_cases(topic(options().level)); });
}

// With the host or a peer, the builtins share a name, as a test's types do, and so a ctest process.
void add_builtin_tests(Through through) {
  const std::string subject = subject_of(through);
  const std::string tags = tags_for(through, Scope::system) + "[system]";
  const auto add = [&](const std::string& name, const char* more_tags, auto topic) {
    add_test(name, tags + more_tags, [=](Level level) { return topic(through, level); });
  };
  const std::string prefix = "Unit_" + subject + "_Positive_";
  const char* const scopes = "[wavefront][workgroup][cluster][agent]";
  add(prefix + "Acquire_Release", scopes, topics::acquire_release);
  add(prefix + "Sequential_Consistency", scopes, topics::sequential_consistency);
  if (through == Through{}) add(prefix + "Coherence", scopes, topics::coherence);
  add("Unit_Memory_Order_Positive_Host_And_GPU - " + subject, "[host]", topics::with_host);
  add("Unit_Memory_Order_Positive_Peer_GPUs - " + subject, "[multigpu]", topics::with_peer);
}

void add_threadfence_tests(Through through, Scope scope) {
  const auto add = [&](const char* suffix, const char* tags, const Topic& topic) {
    add_test(concat("Unit_", function_name(through, scope), "_Positive_Basic_", suffix),
             concat(tags_for(through, scope), '[', word_for(scope), ']', tags), topic);
  };
  const auto on = [scope](topics::Where where) {
    return [=](Level level) { return topics::threadfence(scope, where, level); };
  };
  add("Global", "", on(topics::Where::global));
  add("Pinned", "[memory]", on(topics::Where::pinned));
  add("Managed", "[managed]", on(topics::Where::managed));
  if (scope == Scope::system) {
    add("Host", "[host]", [=](Level level) { return topics::with_host(through, level); });
    add("Peer", "[multigpu]", [=](Level level) { return topics::with_peer(through, level); });
  } else {
    add("Shared", "", on(topics::Where::shared));
    add("Peer", "[multigpu]", on(topics::Where::peer));
  }
}

[[maybe_unused]] const bool registered = [] {
  for_each_through([](Through through) {
    if (through.fence != Fence::threadfence) return add_builtin_tests(through);
    for (const Scope scope : {Scope::workgroup, Scope::agent, Scope::system}) {
      add_threadfence_tests(through, scope);
    }
  });
  return true;
}();

}  // namespace
}  // namespace cts::litmus
