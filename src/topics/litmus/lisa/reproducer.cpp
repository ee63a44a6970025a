#include "reproducer.hpp"

#include <algorithm>

#include "cts/text.hpp"
#include "source.hpp"
#include "topics/litmus/plan.hpp"
#include "topics/litmus/reproducer.hpp"

namespace cts::litmus::lisa {
namespace {

// For each run of lanes in a team, the thread that it plays, or -1.
std::vector<int> threads_by_place(const Grouping& grouping) {
  std::vector<int> threads(std::size_t{grouping.groups} * grouping.waves * grouping.parts, -1);
  for (std::size_t thread = 0; thread < grouping.seats.size(); ++thread) {
    const Seat& seat = grouping.seats[thread];
    const unsigned wave = seat.block * grouping.waves + seat.wave;
    threads[wave * grouping.parts + grouping.part_of_wave[thread]] = static_cast<int>(thread);
  }
  return threads;
}

std::string kernel_text(const Program& program, const std::vector<int>& places, unsigned lanes,
                        unsigned block_size, bool for_cuda) {
  const Shape shape = shape_of(program);
  const Arrangement arrangement = program.arrangement();
  std::string list;
  for (const int thread : places) list += concat(list.empty() ? "" : ", ", thread);
  std::string text =
      concat("\n__global__ void test(Team* teams", arrangement.has_peer() ? ", int gpu" : "",
             ") {\n", "  int id = __builtin_amdgcn_workgroup_id_x() * ", block_size,
             " + __builtin_amdgcn_workitem_id_x();\n  const int thread_at[] = {", list,
             "};\n  int thread = thread_at[id / ", lanes, " % ", places.size(), "];\n");
  if (arrangement.has_peer()) {
    const auto outsider = std::ranges::find_if(arrangement.seats, &Seat::is_outside);
    text +=
        concat("  if (gpu != (thread >= ", outsider - arrangement.seats.begin(), ")) return;\n");
  }
  text += concat("  Team& t = teams[id / ", lanes * places.size(), "];\n");
  std::string pointers;
  std::string warming;
  std::string copying;
  for (unsigned location = 0; location < shape.locations; ++location) {
    const std::string& name = program.locations[location].name;
    const bool is_shared = has_bit(shape.shared, location);
    pointers += concat(location == 0 ? "" : ", ", is_shared ? "&shared_" : "t.", name, "[i]");
    if (is_shared) {
      text +=
          concat("  __shared__ unsigned shared_", name,
                 "[n];\n  for (int i = 0; i < n && thread == 0; ++i) shared_", name, "[i] = 0;\n");
      copying += concat("  for (int i = 0; i < n && thread == 0; ++i) t.", name, "[i][0] = shared_",
                        name, "[i];\n");
    } else if (has_bit(shape.not_atomic, location)) {
      warming += concat("    if (t.", name, "[i][", shape.words,
                        "] != 0) return;  // Never; it brings the line into the caches.\n");
    }
  }
  const std::string barrier = shape.shared != 0 ? "  __syncthreads();\n" : "";
  return concat(text, barrier,
                "  for (int round = 0; round < 4 && thread >= 0; ++round) {\n    int i = round * ",
                lanes, " + id % ", lanes, ";\n    unsigned threads = 1 << thread, *at[] = {",
                pointers, "}, *report = t.report[thread][i];\n", warming,
                arrangement.placement == Placement::lanes
                    ? ""
                    : meeting_text(program.threads.size(),
                                   concat('(', shape.first_of_wave, " >> 4 * thread & 15)")),
                statements_of(program, for_cuda), "  }\n", barrier, copying, "}\n");
}

}  // namespace

Reproducer reproducer_of(const Program& program, const State& forbidden, const Device& device) {
  const Shape shape = shape_of(program);
  const Arrangement arrangement = program.arrangement();
  const Grouping grouping = grouping_of(arrangement, 1);
  const unsigned lanes = device.wave_size / grouping.parts;
  const unsigned block_size = device.wave_size * grouping.waves;
  // The blocks have to be resident together.
  const unsigned teams = device.simulated ? 4 : device.compute_units;
  const TestLaunch launch{device,
                          "Team*",
                          teams * grouping.groups,
                          block_size,
                          arrangement.memory,
                          arrangement.has_peer() ? Parties::peers : Parties::one_kernel};
  std::string members;
  for (const Location& location : program.locations) {
    members += concat(location.name, "[n][", 2 * shape.words, "], ");
  }
  std::string condition;
  for (const Observed& place : program.observed) {
    condition += concat(condition.empty() ? "t." : " && t.",
                        place.is_register ? concat("report[", place.index, "][i][", place.word, ']')
                                          : place.name + "[i][0]",
                        " == ", forbidden[&place - program.observed.data()]);
  }
  const std::string outcome = program.text_of(forbidden);
  return {
      .source = concat(
          shape.words > 1 ? "using WideWord = unsigned __attribute__((ext_vector_type(4)));" : "",
          "\nconstexpr int n = ", 4 * lanes, ", team_count = ", teams,
          ";  // A team runs n instances of ", program.name,
          ".\nstruct alignas(128) Team { unsigned ", members, "report[4][n][", 1 + shape.registers,
          "]; int round[4]; };\n",
          kernel_text(program, threads_by_place(grouping), lanes, block_size,
                      device.runtime == "cuda"),
          main_text(launch, "    __builtin_memset(host, 0, sizeof host);\n", condition, outcome,
                    "")),
      .expected = "no instance meets the condition at the end of main()",
      .observed = "the memory model forbids the outcome " + outcome,
      .any_memory = arrangement.has_peer(),
      .device = &device,
      .is_race = true};
}

}  // namespace cts::litmus::lisa
