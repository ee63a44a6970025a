#include "program.hpp"

#include <map>

#include "cts/text.hpp"
#include "cts/words.hpp"
#include "topics/programs/composed/composed.hpp"
#include "topics/programs/contexts/context.hpp"
#include "topics/programs/hand_offs/hand_off.hpp"

namespace cts::programs {
namespace {

// In the order of Kind.
constexpr KindInfo kinds[] = {
    {false, contexts::add_axes, contexts::grow, contexts::fit, with_smaller_flows, contexts::plan,
     contexts::code, contexts::run_serially, contexts::judge},
    {true, hand_offs::add_axes, [](Program&, Random&) {}, hand_offs::fit, hand_offs::smaller,
     hand_offs::plan, hand_offs::code, hand_offs::run_serially, hand_offs::judge},
    {true, composed::add_axes, composed::grow, composed::fit, with_smaller_flows, composed::plan,
     composed::code, composed::run_serially, composed::judge},
};

void add_word(std::string& words, Text word) {
  words.append(words.empty() ? "" : " ").append(word);
}

// Its constructs, each once.
Words constructs_in(const Flow& flow) {
  Words names;
  for (const ConstructRow& row : std::span(constructs).subspan(1)) {
    if (flow.has(row.name)) names.push_back(row.name);
  }
  return names;
}

Program draw_once(Kind kind, Random& random, const Dialect& dialect, const Pins& pins) {
  // What did not fit is drawn again, or the plainest rows would crowd out the others.
  constexpr int attempts = 5;
  Program program;
  program.kind = kind;
  if (kind == Kind::composed) program.flow = {};
  const std::vector<Axis> axes = axes_of(program);
  std::vector<int> drawn(axes.size(), -1);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    for (std::size_t i = 0; i < axes.size(); ++i) {
      const std::uint8_t row = axes[i].row_for(random.next());
      if (*axes[i].row != drawn[i]) drawn[i] = *axes[i].row = row;
      for (const auto& [key, name] : pins) {
        if (key == axes[i].key) *axes[i].row = axes[i].find(name);
      }
    }
    program = fitted(program, dialect);
  }
  info(kind).grow(program, random);
  return fitted(program, dialect);
}

}  // namespace

const KindInfo& info(Kind kind) { return kinds[static_cast<int>(kind)]; }

Program fitted(Program program, const Dialect& dialect) {
  if (dialect.release.cuda && !program.pressure->attribute.empty()) program.pressure = {};
  info(program.kind).fit(program, dialect);
  return program;
}

std::vector<Program> with_smaller_flows(const Program& program) {
  std::vector<Program> programs;
  for (const Flow& flow : program.flow.smaller()) programs.emplace_back(program).flow = flow;
  return programs;
}

bool has_pins(Program program, const Pins& pins) {
  return std::ranges::all_of(pins, [axes = axes_of(program)](const auto& pin) {
    return std::ranges::any_of(
        axes, [&](const Axis& axis) { return axis.key == pin.first && axis.name == pin.second; });
  });
}

Program draw(Kind kind, std::uint64_t number, const Dialect& dialect, const Pins& pins) {
  Random random(Random(std::size(kinds) * number + static_cast<unsigned>(kind)).next());
  // A free choice can rule out a pinned one. A buffer cannot hold a class, for example.
  for (int attempts_left = 40;; --attempts_left) {
    Program program = draw_once(kind, random, dialect, pins);
    if (attempts_left == 0 || has_pins(program, pins)) return program;
  }
}

std::vector<Axis> axes_of(Program& program) {
  Axes axes;
  axes.add("space", program.space).add("pressure", program.pressure);
  if (program.kind != Kind::composed) {
    axes.add("form", program.addressing.form).add("offset", program.addressing.offset);
    axes.add("index", program.addressing.index).add("calls", program.has_calls);
  }
  info(program.kind).add_axes(program, axes);
  program.flow.add_axes(axes);
  return axes.all;
}

Parameters with_choices(Parameters parameters, Program program) {
  std::map<Text, std::string> values;
  for (const Axis& axis : axes_of(program)) {
    if (program.kind == Kind::hand_off && axis.part > program.hand_off.length->value) break;
    add_word(values[axis.key], axis.name);
  }
  if (program.kind != Kind::hand_off) {
    for (const Text name : constructs_in(program.flow)) add_word(values["flow"], name);
    values.emplace("flow", constructs[0].name);
  }
  // A step is no axis, since another one would seldom fit where it stands.
  for (const Statement& statement : program.flow.statements()) {
    if (program.kind != Kind::composed || !statement.is_leaf()) continue;
    add_word(values["step"], program.composed.actions[statement.leaf].step->name);
  }
  for (const auto& [key, value] : values) parameters.add(key, value, "");
  return parameters;
}

std::string traits_of(Program program) {
  std::string text;
  for (const Text name : constructs_in(program.flow)) add_word(text, concat("flow=", name));
  for (const Axis& axis : axes_of(program)) {
    const bool is_of_edge = program.kind == Kind::hand_off && axis.part != 0;
    const std::string trait =
        concat(is_of_edge ? concat("edge", axis.part, '.') : "", axis.key, '=', axis.name);
    if (*axis.row != 0 && !has(split(text, " "), trait)) add_word(text, trait);
  }
  return text.empty() ? "plainest" : text;
}

std::string Variant::prefix() const { return concat(is_control ? 'c' : 'p', index, '_'); }

Launch plan(const Variant& variant, Scale scale, Random& random) {
  const Program& program = variant.program;
  Launch launch{variant.prefix()};
  info(program.kind).plan(program, scale, random, launch);
  if (!program.pressure.is_plainest()) {
    launch.add("lost_register", "u64", 8, Array::Role::argument, 1, 0);
  }
  if (program.pressure->is_loaded) {
    launch.add("zeros", "int", 4, Array::Role::argument, 256 + 64 * program.pressure->values, 0);
  }
  launch.scalars.push_back({"zero", "int", 0});
  launch.scalars.push_back(
      {"back", "int", static_cast<unsigned>(program.addressing.offset->value)});
  return launch;
}

Launch run_serially(const Program& program, Launch launch) {
  info(program.kind).run_serially(program, launch);
  return launch;
}

Outcome judge(const Program& program, const Launch& before, const Launch& after) {
  if (!program.pressure.is_plainest() && after.array("lost_register").get(0) != 0) {
    return failed(FailureKind::stray_write, "a value that was kept in a register changed");
  }
  return info(program.kind).judge(program, before, after);
}

}  // namespace cts::programs
