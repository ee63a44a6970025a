#include <catch2/catch_test_macros.hpp>
#include <regex>
#include <set>

#include "cts/compiler/repairs.hpp"
#include "topics/programs/contexts/context.hpp"
#include "topics/programs/failures/shrink.hpp"

namespace cts::programs {
namespace {

constexpr Scale smallest{1, 1, 1};
const Dialect newest{{.clang = {23, 1}, .hip = {7, 2}, .generation = Generation::gfx942}};

bool fails(const Program& program, const Launch& before, const Launch& after) {
  return judge(program, before, after).status == Outcome::Status::fail;
}

template <const auto& table>
void expect_all_drawn(const std::vector<Program>& programs, auto choice_of) {
  std::set<unsigned> drawn;
  for (const Program& program : programs) {
    const Choice<table> choice = choice_of(program);
    drawn.insert(choice.row);
  }
  for (unsigned row = 0; row < std::size(table); ++row) {
    INFO(table[row].name);
    CHECK(drawn.contains(row) == (table[row].weight != 0));
  }
}

// Fails the programs for which `is_wrong` holds, and counts what it is given.
Trial trial_of(bool (*is_wrong)(const Program&), std::size_t& count) {
  return [is_wrong, &count](const std::vector<Program>& programs) {
    std::vector<Outcome> outcomes(programs.size());
    for (std::size_t i = 0; i < programs.size(); ++i, ++count) {
      if (is_wrong(programs[i])) outcomes[i] = failed(FailureKind::wrong_final, "");
    }
    return outcomes;
  };
}

Failure first_failure(Kind kind, bool (*is_wrong)(const Program&), std::uint64_t number = 0) {
  while (!is_wrong(draw(kind, number, newest))) ++number;
  return {draw(kind, number, newest), failed(FailureKind::wrong_final, "")};
}

TEST_CASE("No rule of fitting crowds a row out") {
  std::vector<Program> all;
  for (unsigned number = 0; number < 5000; ++number) {
    Dialect dialect = newest;
    dialect.builtins = {"__builtin_amdgcn_raw_ptr_buffer_atomic_fadd_f64"};
    if (number % 2 != 0) dialect.release.generation = Generation::gfx12;
    all.push_back(draw(number < 3000 ? Kind::context : Kind::hand_off, number, dialect));
    if (fitted(all.back(), dialect) != all.back()) FAIL(traits_of(all.back()) << " does not fit");
  }
  expect_all_drawn<functions>(all, [](const Program& one) { return one.context.function; });
  expect_all_drawn<uses>(all, [](const Program& one) { return one.context.use; });
  expect_all_drawn<conversions>(all, [](const Program& one) { return one.context.conversion; });
  expect_all_drawn<spaces>(all, [](const Program& one) { return one.hand_off.edges[0].space; });
  expect_all_drawn<writers>(all, [](const Program& one) { return one.hand_off.writer; });
  expect_all_drawn<readers>(all, [](const Program& one) { return one.hand_off.reader; });
  expect_all_drawn<means>(all, [](const Program& one) { return one.hand_off.edges[0].by; });
  expect_all_drawn<polls>(all, [](const Program& one) { return one.hand_off.edges[0].poll; });
}

TEST_CASE("Every function can be pinned, and every other type with each builtin that takes it") {
  for (const ApiInfo& api : api_table) {
    if (!has_programs(api)) continue;
    const Pins pins = {{"function", api.name}};
    const auto is_drawn_on = [&](Generation generation) {
      Dialect dialect = newest;
      dialect.release.generation = generation;
      dialect.release.clang = {24, 1};
      dialect.builtins.emplace(api.name);
      return has_pins(draw(Kind::context, 1, dialect, pins), pins);
    };
    INFO(api.name);
    CHECK((is_drawn_on(Generation::gfx942) || is_drawn_on(Generation::gfx12)) ==
          (minimum_version(api.name, Type::u32).hip != never));
    for (const TypeRow& type : other_types) {
      const Pins both = {pins[0], {"type", type.name}};
      if (api.family == Family::amdgcn || !type.is_taken_by(api)) continue;
      CHECK(has_pins(draw(Kind::context, 1, newest, both), both));
    }
  }
}

TEST_CASE("No free choice displaces a pinned one") {
  for (const Pins& pins : {Pins{{"function", "__hip_atomic_load"}, {"space", "buffer"}},
                           Pins{{"function", "_Atomic_add_assign"},
                                {"type", "int"},
                                {"operand-type", "double"},
                                {"operand", "loaded"}}}) {
    for (unsigned number = 0; number < 100; ++number) {
      CHECK(has_pins(draw(Kind::context, number, newest, pins), pins));
    }
  }
}

TEST_CASE("GCC's builtins and the scoped ones count a pointer's addend in bytes") {
  for (const auto& [function, step] : {std::pair{"__hip_atomic_fetch_add", 4U},
                                       {"__c11_atomic_fetch_add", 4U},
                                       {"__scoped_atomic_fetch_add", 1U},
                                       {"__atomic_fetch_add", 1U}}) {
    Program program;
    program.context.function.set(function);
    program.context.type.set("pointer");
    program.context.operand.set("one");
    Random random(1);
    const Launch before = plan({program}, smallest, random);
    CHECK(run_serially(program, before).array("all_cells").get(0) ==
          before.array("all_cells").get(0) + step);
  }
}

TEST_CASE("A program for NVIDIA has no builtin of AMD's") {
  const Dialect cuda{{.clang = {22, 1}, .hip = {}, .cuda = true, .generation = Generation::ptx}};
  std::string source = prelude(cuda);
  for (unsigned number = 0; number < 200; ++number) {
    source += source_of({draw(Kind(number % 3), number, cuda)}, cuda, smallest);
  }
  for (const Text word : {"amdg", "IN_BUFFER", "BUFFER_AT", "FAT_POINTER", "IN_SHARED"}) {
    CHECK(source.find(word) == source.npos);
  }
}

TEST_CASE("No builtin is given a cast of char*, which clang takes to be misaligned") {
  const std::regex cast_in_call(R"(atomic_\w+\(\([^()]*\)\(\(char\*\))");
  for (unsigned number = 0; number < 300; ++number) {
    const Program program = draw(Kind(number % 2), number, newest);
    INFO(traits_of(program));
    CHECK_FALSE(std::regex_search(source_of({program}, newest, smallest), cast_in_call));
  }
}

TEST_CASE("A right ending passes, and one with any result changed fails") {
  Random random(1);
  for (unsigned number = 0; number < 200; ++number) {
    const Program program = draw(Kind(number % 2), number, newest);
    const Launch before = plan({program}, smallest, random);
    const Launch right = run_serially(program, before);
    INFO(traits_of(program));
    CHECK(!fails(program, before, right));
    // A context's cells and what lies between them count too.
    for (const Array& array : right.arrays) {
      if (program.kind == Kind::hand_off && array.name != "results") continue;
      if (array.role == Array::Role::unaliased && array.name != "results") continue;
      Launch wrong = right;
      const std::size_t element = random.below(array.size());
      wrong.array(array.name).set(element, array.get(element) ^ 0x40);
      CHECK(fails(program, before, wrong));
    }
  }
}

TEST_CASE("Rivals may come in any order, but have to come in one") {
  Program program;
  program.context.function.set("__hip_atomic_exchange");
  program.context.sharing.set("all");
  program.context.operand.set("thread");
  Random random(1);
  const Launch before = plan({program}, smallest, random);
  const std::vector<contexts::PlannedCall> calls = contexts::calls_of(program, before);

  Launch after = before;
  Bits value = before.array("all_cells").get(0);
  for (const auto& call : std::vector(calls.rbegin(), calls.rend())) {
    after.array("results").set(call.result, std::exchange(value, call.operand));
  }
  after.array("all_cells").set(0, value);
  CHECK(!fails(program, before, after));

  // One call finds its own operand, and the next goes round it.
  Array& results = after.array("results");
  results.set(calls[4].result, results.get(calls[5].result));
  results.set(calls[5].result, calls[5].operand);
  CHECK(fails(program, before, after));
}

TEST_CASE("A hand-off in which nobody met is no pass") {
  Program program;
  program.kind = Kind::hand_off;
  Random random(1);
  const Launch before = plan({program}, smallest, random);
  Launch after = before;
  CHECK(judge(program, before, after).kind == FailureKind::nothing_ran);
  std::ranges::fill(after.array("results").bytes, 0);
  CHECK(judge(program, before, after).reason == Reason::never_met);
}

TEST_CASE("Shrinking leaves just the cause, on whichever edge it is") {
  const auto is_wrong = [](const Program& program) {
    return program.hand_off.payload->bytes == 8 &&
           std::ranges::any_of(program.hand_off.edges, &Edge::is_barrier);
  };
  const auto on_last_edge = [](const Program& program) {
    const auto& edges = program.hand_off.edges;
    return program.hand_off.payload->bytes == 8 && !edges[0].is_barrier() &&
           edges[1].by->name == "barrier" && edges[1].distance->value == Distance::wave &&
           !edges[2].is_barrier();
  };
  std::size_t count = 0;
  const Failure cause =
      shrink(first_failure(Kind::hand_off, on_last_edge), newest, trial_of(is_wrong, count));
  CHECK(traits_of(cause.program) == "payload=8-bytes edge1.distance=wave edge1.by=barrier");
}

TEST_CASE("A known cause costs one trial, and hides no other") {
  static constexpr auto one = [](const Program& p) { return p.context.use->name == "dropped"; };
  static constexpr auto other = [](const Program& p) { return p.has_calls->value; };
  std::size_t count = 0;
  const Trial trial = trial_of([](const Program& p) { return one(p) || other(p); }, count);
  const auto only_one = [](const Program& p) { return one(p) && !other(p); };
  Causes causes;
  const auto cause_of = [&](const Failure& failure) {
    count = 0;
    return traits_of(causes.cause_of(failure, newest, trial).program);
  };
  CHECK(cause_of(first_failure(Kind::context, only_one)) == "use=dropped");
  CHECK(cause_of(first_failure(Kind::context, only_one, 1000)) == "use=dropped");
  CHECK(count == 1);
  CHECK(cause_of(first_failure(
            Kind::context, [](const Program& p) { return one(p) && other(p); })) == "calls=yes");
}

TEST_CASE("Crashes have one cause just if the back end names the same instruction and type") {
  const auto crash = [](const std::string& text) {
    return failed(FailureKind::compiler_crash, "fatal error: error in backend: " + text);
  };
  std::size_t trials = 0;
  Causes causes;
  const auto is_new = [&](std::uint64_t number, const std::string& text) {
    trials = 0;
    causes.cause_of({draw(Kind::context, number, newest), crash(text)}, newest,
                    [&](const std::vector<Program>& programs) {
                      ++trials;
                      return std::vector(programs.size(), crash(text));
                    });
    return trials != 0;
  };
  CHECK(is_new(1, "Cannot select: 0x51: i16,ch = AtomicSwap<(load store (s8))> 0x52"));
  CHECK(!is_new(2, "Cannot select: 0x77: i16,ch = AtomicSwap<(load store seq_cst (s16))> 0x78"));
  CHECK(is_new(3, "Cannot select: 0x51: i32,ch = AtomicSwap<(load store (s32))> 0x52"));
  CHECK(is_new(4, "cannot select: %9:vgpr_32(s32) = nsw G_SHL %3:vgpr"));
  CHECK(!is_new(5, "cannot select: %12:vgpr_32(s32) = G_SHL %4:vgpr"));
  CHECK(is_new(6, "cannot select: %12:vgpr_32(s32) = nsw G_MUL %4:vgpr"));
}

TEST_CASE("A repair of assembly changes wrong code, and no other") {
  const Repairs repairs = repairs_for(FailureKind::forbidden_outcome);
  const std::string waits = "\tbuffer_wbl2 sc1\n\ts_waitcnt vmcnt(0)\n\tglobal_store_dword\n";
  CHECK(repairs[0].edit_assembly(waits) == waits);
  CHECK(repairs[0].edit_assembly("\tbuffer_wbl2 sc1\n\tglobal_store_dword\n") == waits);
  const std::string outer_first = "\tbuffer_gl1_inv\n\tbuffer_gl0_inv\n";
  CHECK(repairs[1].edit_assembly(outer_first) == outer_first);
  CHECK(repairs[1].edit_assembly("\tbuffer_gl0_inv\n\tbuffer_gl1_inv\n") == outer_first);
}

TEST_CASE("The repair of a loop waits between its trips, and not within one") {
  const auto repaired = [](const std::string& target) {
    return repair_named("previous-trip")
        .edit_assembly(".amdgcn_target \"amdgcn-amd-amdhsa-unknown-" + target +
                       "\"\n.LBB0_1: ; =>This Inner Loop Header: Depth=1\n\tds_write_b32\n"
                       "\ts_cbranch_scc0 .LBB0_2\n.LBB0_2:\n\ts_barrier\n\ts_branch .LBB0_1\n");
  };
  const std::string wait = "\ts_waitcnt vmcnt(0) lgkmcnt(0)\n";
  CHECK(repaired("gfx942").ends_with(
      "Depth=1\n" + wait + "\tds_write_b32\n\ts_cbranch_scc0 .LBB0_2\n.LBB0_2:\n\ts_barrier\n" +
      wait + "\ts_branch .LBB0_1\n"));
  CHECK(repaired("gfx1201").ends_with("s_wait_storecnt 0x0\n\ts_branch .LBB0_1\n"));
}

TEST_CASE("The rarer operations have the values that C and IEEE 754 give them") {
  const auto of = [](Operation operation, Type type, Bits old, Bits operand) {
    return info(operation).reference(info(type).format, old, operand, 0);
  };
  CHECK(of(Operation::divide, Type::i8, 0xf9, 2) == 0xfd);     // -7 / 2 is -3
  CHECK(of(Operation::remainder, Type::i8, 0xf9, 2) == 0xff);  // and leaves -1
  CHECK(of(Operation::shift_right, Type::i8, 0xf9, 1) == 0xfc);
  CHECK(of(Operation::shift_right, Type::u8, 0xf9, 1) == 0x7c);
  constexpr Bits nan = 0x7fc00000;
  constexpr Bits minus_zero = 0x80000000;
  CHECK(of(Operation::minimum, Type::f32, 0, minus_zero) == minus_zero);
  CHECK(of(Operation::maximum_number, Type::f32, minus_zero, 0) == 0);
  CHECK(of(Operation::maximum, Type::f32, 0, nan) == nan);
  CHECK(of(Operation::minimum_number, Type::f32, nan, 0) == 0);
}

}  // namespace
}  // namespace cts::programs
