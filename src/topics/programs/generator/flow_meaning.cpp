// What a flow means: on the host as the leaves that a thread visits, and on the device as source.
#include <algorithm>
#include <optional>

#include "cts/text.hpp"
#include "cts/words.hpp"
#include "flow.hpp"

namespace cts::programs {
namespace {

struct Body {
  std::size_t first;
  std::size_t end;
  unsigned arm;
};

// Gives the jump that left the body early, if one did.
std::optional<Form> walk(const Flow& flow, Body body, const Viewpoint& at, std::uint32_t path,
                         std::vector<Visit>& visits);

std::optional<Form> walk_construct(const Flow& flow, std::size_t place, Viewpoint at,
                                   std::uint32_t path, std::vector<Visit>& visits) {
  const Statement& statement = flow.statements()[place];
  const auto& [name, weight, form, arms, all_passes, code] = constructs[statement.construct.row];
  const unsigned passes = all_passes[statement.selector->value(at)];
  if (arms == 0) return passes != 0 ? std::optional(form) : std::nullopt;
  // Threads that fall through to a case need not meet those that jump to it.
  if (form == Form::cases) path = path * 16 + passes;
  for (unsigned pass = 0; passes >> pass != 0; ++pass) {
    if ((passes >> pass & 1) == 0) continue;
    if (form == Form::loop || form == Form::after_loop) at.trip = pass;
    const std::optional<Form> jump =
        walk(flow, {place + 1, flow.end_of(place), pass % arms}, at, path * 5 + pass + 1, visits);
    if (!jump || form == Form::call || (form == Form::loop && jump == Form::next_trip)) continue;
    if (jump == Form::leave_loop && (form == Form::loop || form == Form::cases)) break;
    return jump;
  }
  return std::nullopt;
}

std::optional<Form> walk(const Flow& flow, Body body, const Viewpoint& at, std::uint32_t path,
                         std::vector<Visit>& visits) {
  for (std::size_t place = body.first; place < body.end; place = flow.end_of(place)) {
    const Statement& statement = flow.statements()[place];
    if (statement.arm != body.arm) continue;
    if (statement.is_leaf()) {
      visits.push_back({std::uint8_t(place), std::uint8_t(at.trip), path});
    } else if (const std::optional<Form> jump = walk_construct(flow, place, at, path, visits)) {
      return jump;
    }
  }
  return std::nullopt;
}

std::string source_of(const Flow& flow, Body body, const Flow::LeafWriter& writer, Twist twist);

std::string construct_source(const Flow& flow, std::size_t place, const Flow::LeafWriter& writer,
                             Twist twist) {
  const Statement& statement = flow.statements()[place];
  const auto arm = [&](unsigned number, Twist own) {
    return source_of(flow, {place + 1, flow.end_of(place), number}, writer, own);
  };
  std::string text =
      filled(statement.construct->code, {{"$selector", concat(statement.selector->code)}});
  for (unsigned i = 0; i < statement.construct->arms; ++i) {
    text = filled(text, {{concat('$', i), arm(i, twist)}});
  }
  if (!contains(text, "$twin")) return text;
  (statement.difference->value == Difference::order ? twist.order : twist.scope) =
      statement.construct->form == Form::weaker_twins ? -1 : 1;
  return filled(text, {{"$twin", arm(0, twist)}});
}

std::string source_of(const Flow& flow, Body body, const Flow::LeafWriter& writer, Twist twist) {
  std::string text;
  for (std::size_t place = body.first; place < body.end; place = flow.end_of(place)) {
    const Statement& statement = flow.statements()[place];
    if (statement.arm != body.arm) continue;
    const std::string own = statement.is_leaf() ? writer(statement.leaf, twist)
                                                : construct_source(flow, place, writer, twist);
    for (const Text line : split(own, "\n")) text.append("  ").append(line).append("\n");
  }
  return text;
}

}  // namespace

std::vector<Visit> Flow::visits(Viewpoint viewpoint) const {
  std::vector<Visit> all;
  walk(*this, {0, size_, 0}, viewpoint, 0, all);
  return all;
}

Passage Flow::passage(const Visit& one, const Visit& next) const {
  if (next.statement <= one.statement) return Passage::next_trip;
  const auto both = statements().subspan(one.statement, next.statement - one.statement + 1);
  const unsigned least = std::ranges::min(both, {}, &Statement::depth).depth;
  if (least < both.front().depth) return Passage::out_of_body;
  return least < both.back().depth ? Passage::into_body : Passage::straight;
}

std::string Flow::source(const LeafWriter& writer) const {
  return source_of(*this, {0, size_, 0}, writer, {});
}

}  // namespace cts::programs
