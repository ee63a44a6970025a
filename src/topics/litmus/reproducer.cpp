#include "reproducer.hpp"

#include <bit>
#include <span>

#include "cts/abi/litmus_calls.hpp"
#include "cts/catalog/spelling.hpp"
#include "cts/text.hpp"
#include "plan.hpp"

namespace cts::litmus {
namespace {

using Kind = Event::Kind;

constexpr unsigned rounds = 4;

std::string hex(Word word) { return concat(std::showbase, std::hex, word); }

// What the threads do to instance i of team t, and how the host then knows a forbidden outcome.
class Threads {
 public:
  explicit Threads(const Spec& spec)
      : spec_(spec), litmus_(info(spec.litmus)), encoding_(encoding_for(spec.primitive.api)) {
    for (unsigned thread = 0; thread < litmus_.thread_count(); ++thread) add_thread(thread);
    if (litmus_.reads() > 0) return;
    for (const char* const location : {"t.x[i]", spec.one_location ? "t.x[i]" : "t.y[i]"}) {
      observe(location, false);
    }
  }

  std::string text;
  std::string weak;     // the condition for the outcome that the model forbids
  std::string garbage;  // and that for a value which nobody wrote
  std::string format;   // for printf, with which main() shows the outcome
  std::string values;

 private:
  void observe(const std::string& place, bool is_payload) {
    format += concat(format.empty() ? "" : " ", litmus_.observed[observed_].label, "=%#x");
    values += ", " + place;
    const unsigned value = litmus_.observed[observed_++].forbidden;
    weak += concat(weak.empty() ? "" : " && ", place,
                   " == ", is_payload ? std::to_string(value) : hex(encoding_.seen[value]));
    if (is_payload) return;
    garbage += concat(garbage.empty() ? "(" : " || (", place, " != ", hex(initial_word));
    for (const Word seen : encoding_.seen) {
      if (seen != initial_word) garbage += concat(" && ", place, " != ", hex(seen));
    }
    garbage += ')';
  }

  [[nodiscard]] static std::string relaxed(Api api, Scope scope) {
    return spell_call({.api = api, .scope = scope}, {.cell = "t.data[i]", .operand = "1"});
  }

  // It leaves what it read in `variable`, which first holds what a compare-exchange expects.
  [[nodiscard]] static std::string access(const Action& action, Word operand, Word expected,
                                          const std::string& variable) {
    const ApiInfo& api = cts::info(action.api);
    const bool by_address = api.call.find("&operand") != std::string_view::npos;
    const std::string value = by_address ? variable + "_operand" : hex(operand);
    const std::string call =
        spell_call({.api = action.api,
                    .scope = action.scope,
                    .order = action.order,
                    .failure_order = order_on_failure(action.order)},
                   {action.location == x ? "&t.x[i]" : "&t.y[i]", value, variable});
    std::string text =
        by_address ? concat("unsigned ", value, " = ", hex(operand), ";\n      ") : "";
    if (reads_into_other(action.api)) {
      text += concat("unsigned ", variable, " = ", hex(expected), ";\n      ");
      // It may fail for no reason, and the test then says nothing.
      if (api.returns == Returns::weak_success && action.kind == Kind::write)
        text += "bool done = ";
    } else if (action.kind == Kind::read || action.kind == Kind::expect) {
      text += concat("unsigned ", variable, " = ");
    }
    return text + call + ';';
  }

  [[nodiscard]] std::string statement(const Action& action, const std::string& variable) const {
    const bool plain = action.plain_words > 0;
    switch (action.kind) {
      case Kind::send:
        return plain ? "t.data[i][0] = 1;"
                     : relaxed(Api::api___hip_atomic_store, action.scope) + ';';
      case Kind::receive:
        return concat("bool ", variable, " = ",
                      plain ? "t.data[i][0]" : relaxed(Api::api___hip_atomic_load, action.scope),
                      " == 1;");
      case Kind::write:
        return access(action, encoding_.written[action.value - 1], initial_word, variable);
      case Kind::advance:
        return access(action, encoding_.written[1], encoding_.written[0], variable);
      default: return access(action, encoding_.read, encoding_.seen[1], variable);
    }
  }

  void add_thread(unsigned thread) {
    const Part part = part_of(spec_, thread);
    const auto line = [&](const std::string& code) { text += concat("\n      ", code); };
    std::string reports;
    const auto act = [&](const Action& action, const std::string& variable) {
      if (action.kind == Kind::none) return;
      line(statement(action, variable));
      if (action.kind == Kind::write && cts::info(action.api).returns == Returns::weak_success) {
        reports += "\n      if (!done) t.undone[i] = 1;";
        if (weak.empty()) weak = "t.undone[i] != 1";
      }
      if (!Event{action.kind}.observes()) return;
      const std::string place = concat("t.r[", observed_, "][i]");
      reports += concat("\n      ", place, " = ", variable, ';');
      observe(place, action.kind == Kind::receive);
    };
    text += concat("    if (thread == ", thread, ") {");
    act(part.first, "a");
    if (part.first.kind == Kind::expect) {
      line(concat("if (a != ", hex(encoding_.seen[part.first.value]), ") continue;"));
    }
    for (const auto [order, scope] : std::span(part.fences).first(part.fence_count)) {
      line(spell_fence(*find_fence(part.fence, scope), order, scope) + ';');
    }
    act(part.second, "b");
    // Reporting any sooner would put a wait between the accesses.
    text += reports + "\n    }\n";
  }

  const Spec& spec_;
  const Litmus& litmus_;
  Encoding encoding_;
  unsigned observed_ = 0;
};

// A team's threads are runs of lanes, one after the other. The block's size says which share one.
struct Grid {
  unsigned lanes;
  unsigned places;  // for threads; some may stay empty
  unsigned block_size;
};

Grid grid_for(const Case& test_case, unsigned wave_size) {
  const Litmus& litmus = info(test_case.spec.litmus);
  const unsigned threads = litmus.thread_count();
  const unsigned padded = std::bit_ceil(threads);
  if (test_case.placement == Placement::lanes) return {wave_size / padded, padded, wave_size};
  if (test_case.placement == Placement::waves) return {wave_size, threads, threads * wave_size};
  if (litmus.threads[1][0].in_workgroup) return {wave_size, padded, 2 * wave_size};
  return {wave_size, threads, wave_size};
}

// The rest of the suite's kernel, on which a compiler can crash as well.
constexpr std::string_view stress_text = R"(
__global__ void stress(Team* t, unsigned steps) {
  for (unsigned step = 0;
       step < steps && __hip_atomic_load(t->round, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM) <= 4; ++step)
    __hip_atomic_store(&t->x[__builtin_amdgcn_workitem_id_x()], step, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
}
)";

std::string kernel_text(const Case& test_case, const Grid& grid, const std::string& threads) {
  const bool shared = test_case.spec.space == Space::shared;
  const std::string team = concat("teams[id / ", grid.lanes * grid.places, ']');
  std::string text =
      concat("\n__global__ void test(Team* teams", test_case.has_peer() ? ", int gpu" : "", ") {\n",
             "  int id = __builtin_amdgcn_workgroup_id_x() * ", grid.block_size,
             " + __builtin_amdgcn_workitem_id_x();\n  int thread = id / ", grid.lanes, " % ",
             grid.places, ";\n");
  if (test_case.has_peer()) {
    text += concat("  if (gpu != (thread == ", test_case.outsider(), ")) return;\n");
  }
  const std::string if_first = concat("if (id % ", grid.block_size, " == 0) ");
  text +=
      shared ? concat("  __shared__ Team t;\n  ", if_first, "t = ", team, ";\n  __syncthreads();\n")
             : concat("  Team& t = ", team, ";\n");
  text += concat("  for (int round = 0; round < ", rounds, "; ++round) {\n    int i = round * ",
                 grid.lanes, " + id % ", grid.lanes, ";\n");
  if (info(test_case.spec.litmus).plain_payload_words > 0) {
    text += "    if (t.data[i][1] == 0) return;  // Never; it brings the line into the caches.\n";
  }
  if (test_case.placement != Placement::lanes) {
    text += meeting_text(info(test_case.spec.litmus).thread_count(), "thread");
  }
  text += threads + "  }\n";
  return text + (shared ? concat("  __syncthreads();\n  ", if_first, team, " = t;\n") : "") + "}\n";
}

}  // namespace

std::string meeting_text(unsigned threads, std::string_view turn) {
  constexpr std::string_view relaxed = "__ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM)";
  return concat(
      "    // Start together, or in even rounds take turns. This orders nothing, and it gives "
      "up.\n",
      "    __hip_atomic_store(&t.round[thread], round + 1, ", relaxed, ";\n",
      "    for (int other = 0, tries = 0; other < ", threads,
      " && tries < 10000; ++tries)\n      other += __hip_atomic_load(&t.round[other], ", relaxed,
      "\n               > round + (round % 2 == 0 && other < ", turn, ");\n");
}

std::string main_text(const TestLaunch& launch, const std::string& reset,
                      const std::string& condition, const std::string& format,
                      const std::string& values) {
  return concat(
      host_part, "int main() {\n  static Team host[team_count];\n", launch.allocation(),
      "  for (int launch = 0; launch < ", launch.device.simulated ? 200 : 5000, "; ++launch) {\n",
      reset, launch.round_trip(),
      "    for (Team& t : host) {\n      for (int i = 0; i < n; ++i) {\n        if (", condition,
      ") {\n          printf(\"expected an outcome that the memory model allows, got ", format,
      "\\n\"", values, ");\n          return 1;\n        }\n      }\n    }\n  }\n}\n");
}

Reproducer reproducer_of(const Case& test_case, const Outcome& failure, const Device& device) {
  const bool crashed = failure.kind == FailureKind::compiler_crash;
  if (!crashed && test_case.placement == Placement::cluster) {
    return no_reproducer("it needs a cluster launch; use the replay command");
  }
  const Spec& spec = test_case.spec;
  const Threads threads(spec);
  const Grid grid = grid_for(test_case, device.wave_size);
  const bool needs_headers = spec.primitive.fence == Fence::threadfence;
  const unsigned instances = rounds * grid.lanes;
  // The blocks have to be resident together.
  const unsigned teams = device.simulated ? 4 : device.compute_units;
  Reproducer reproducer{
      .source = concat(
          needs_headers ? "#include <hip/hip_runtime.h>\n" : "", "\nconstexpr int n = ", instances,
          ", team_count = ", teams, ";  // A team runs n instances of ", info(spec.litmus).name,
          ".\n", "struct alignas(128) Team { unsigned x[n], y[n], data[n][2], r[4][n]",
          cts::info(spec.primitive.api).returns == Returns::weak_success ? ", undone[n]" : "",
          "; int round[4]; };\n", kernel_text(test_case, grid, threads.text)),
      .expected = "this compiles",
      .observed = failure.message,
      .needs_headers = needs_headers,
      .any_memory = spec.scope == Scope::system,
      .device = &device,
      .is_race = true};
  if (crashed) {
    reproducer.shows = Reproducer::Shows::as_crash;
    reproducer.source += stress_text;
    return reproducer;
  }
  // The host's thread runs on the GPU too. Whether that is enough shows when it is tried.
  const TestLaunch launch{device,
                          "Team*",
                          teams * grid.places * grid.lanes / grid.block_size,
                          grid.block_size,
                          test_case.memory,
                          test_case.has_peer() ? Parties::peers : Parties::one_kernel,
                          test_case.on_peer};
  reproducer.expected = "no instance meets the condition at the end of main()";
  if (const std::size_t at = reproducer.observed.find('\n'); at != std::string::npos) {
    reproducer.observed.replace(at, 1, "; in the suite, ");
  }
  reproducer.source += main_text(
      launch,
      concat("    __builtin_memset(host, ", hex(initial_byte), ", sizeof host);\n",
             "    for (Team& t : host) __builtin_memset(t.round, 0, sizeof t.round);\n"),
      failure.explanation.empty() ? threads.garbage : threads.weak, threads.format, threads.values);
  return reproducer;
}

}  // namespace cts::litmus
