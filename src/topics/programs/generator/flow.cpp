// Builds and edits a flow.
#include "flow.hpp"

#include <algorithm>

#include "cts/words.hpp"

namespace cts::programs {
namespace {

constexpr unsigned most_depth = 4;

bool has_selector(const Statement& statement) {
  return contains(statement.construct->code, "$selector");
}

bool has_twin(const Statement& statement) { return contains(statement.construct->code, "$twin"); }

}  // namespace

Statement leaf_number(unsigned leaf) {
  Statement statement;
  statement.leaf = static_cast<std::uint8_t>(leaf);
  return statement;
}

Statement any_construct(Random& random) {
  Statement statement;
  statement.construct.draw(random);
  if (has_selector(statement)) statement.selector.draw(random);
  if (has_twin(statement)) statement.difference.draw(random);
  return statement;
}

Flow Flow::straight() {
  Flow flow;
  flow.append({});
  return flow;
}

bool Flow::has(Text construct) const {
  return std::ranges::any_of(
      statements(), [&](const Statement& each) { return each.construct->name == construct; });
}

bool Flow::has_calls() const {
  return std::ranges::any_of(statements(), [](const Statement& each) {
    return contains(each.construct->code, "NOINLINE");
  });
}

std::size_t Flow::end_of(std::size_t place) const {
  std::size_t end = place + 1;
  while (end < size_ && all_[end].depth > all_[place].depth) ++end;
  return end;
}

std::size_t Flow::construct_around(std::size_t place) const {
  for (std::size_t i = place; i-- > 0;) {
    if (all_[i].depth < all_[place].depth) return i;
  }
  return most_statements;
}

std::size_t Flow::insert_at(std::size_t place, const Statement& statement) {
  if (size_ == most_statements || statement.depth > most_depth) return most_statements;
  std::shift_right(all_.begin() + place, all_.begin() + ++size_, 1);
  all_[place] = statement;
  return place;
}

std::size_t Flow::insert_anywhere(Statement statement, Random& random) {
  std::vector<std::size_t> parents{most_statements};
  for (std::size_t i = 0; i < size_; ++i) {
    if (all_[i].construct->arms != 0) parents.insert(parents.end(), 3, i);
  }
  const std::size_t parent = parents[random.below(parents.size())];
  statement.arm = parent == most_statements ? 0 : random.below(all_[parent].construct->arms);
  return insert_into(parent, statement, random);
}

std::size_t Flow::insert_into(std::size_t construct, Statement statement, Random& random) {
  const bool is_outermost = construct == most_statements;
  statement.depth = is_outermost ? 0 : all_[construct].depth + 1;
  const std::size_t end = is_outermost ? size_ : end_of(construct);
  std::vector<std::size_t> gaps{end};
  for (std::size_t i = is_outermost ? 0 : construct + 1; i < end; i = end_of(i)) gaps.push_back(i);
  return insert_at(gaps[random.below(gaps.size())], statement);
}

std::size_t Flow::insert_near(std::size_t sibling, Statement statement, Random& random) {
  while (all_[sibling].depth != 0 && random.one_in(5)) sibling = construct_around(sibling);
  statement.arm = all_[sibling].arm;
  return insert_into(construct_around(sibling), statement, random);
}

std::size_t Flow::insert_beside(std::size_t sibling, Statement statement, bool is_after) {
  statement.depth = all_[sibling].depth;
  statement.arm = all_[sibling].arm;
  return insert_at(is_after ? end_of(sibling) : sibling, statement);
}

void Flow::wrap_some(Statement construct, Random& random) {
  if (size_ == 0 || size_ == most_statements || construct.construct->arms == 0) return;
  const std::size_t first = random.below(size_);
  std::size_t end = end_of(first);
  while (end < size_ && all_[end].depth == all_[first].depth && all_[end].arm == all_[first].arm &&
         !random.one_in(3)) {
    end = end_of(end);
  }
  const std::span body(&all_[first], end - first);
  if (std::ranges::max(body, {}, &Statement::depth).depth == most_depth) return;
  construct.depth = body[0].depth;
  construct.arm = body[0].arm;
  for (Statement& each : body) {
    if (each.depth++ == construct.depth) each.arm = 0;
  }
  insert_at(first, construct);
}

void Flow::erase(std::size_t place) {
  const auto count = static_cast<std::uint8_t>(end_of(place) - place);
  std::shift_left(all_.begin() + place, all_.end(), count);
  size_ -= count;
  std::fill(all_.begin() + size_, all_.end(), Statement{});
}

void Flow::unwrap(std::size_t place) {
  const std::size_t end = end_of(place);
  for (std::size_t i = place + 1; i < end; ++i) {
    if (--all_[i].depth == all_[place].depth) all_[i].arm = all_[place].arm;
  }
  erase(place);
}

bool Flow::has_target(std::size_t jump, bool may_leave_kernel) const {
  const Form form = all_[jump].construct->form;
  for (std::size_t i = construct_around(jump); i != most_statements; i = construct_around(i)) {
    const Form around = all_[i].construct->form;
    if (around == Form::call) return form == Form::leave_function;
    if (around == Form::loop && form != Form::leave_function) return true;
    if (around == Form::cases && form == Form::leave_loop) return true;
  }
  return form == Form::leave_function && may_leave_kernel;
}

void Flow::tidy(bool may_leave_kernel) {
  for (std::size_t i = size_; i-- > 0;) {
    if (all_[i].is_leaf()) continue;
    const bool is_of_use =
        all_[i].construct->arms == 0
            ? has_target(i, may_leave_kernel)
            : std::ranges::any_of(std::span(&all_[i], end_of(i) - i), &Statement::is_leaf);
    if (!is_of_use) erase(i);
  }
}

std::vector<Flow> Flow::smaller() const {
  std::vector<Flow> flows;
  for (std::size_t i = 0; i < size_; ++i) {
    flows.emplace_back(*this).erase(i);
    if (all_[i].construct->arms != 0) flows.emplace_back(*this).unwrap(i);
  }
  return flows;
}

void Flow::add_axes(Axes& axes) {
  for (Statement& statement : statements()) {
    if (statement.is_leaf()) continue;
    ++axes.part;
    if (has_selector(statement)) axes.add("selector", statement.selector);
    if (has_twin(statement)) axes.add("twins-differ-in", statement.difference);
  }
}

}  // namespace cts::programs
