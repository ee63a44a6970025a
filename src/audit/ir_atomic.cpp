#include "cts/audit/ir_atomic.hpp"

#include <utility>
#include <vector>

#include "cts/text.hpp"
#include "cts/words.hpp"

namespace cts::audit {
namespace {

constexpr std::pair<std::string_view, Order> ir_orders[] = {{"monotonic", Order::relaxed},
                                                            {"acquire", Order::acquire},
                                                            {"release", Order::release},
                                                            {"acq_rel", Order::acq_rel},
                                                            {"seq_cst", Order::seq_cst}};

// AMDGPU's names, NVPTX's, and those in NVVM's intrinsics.
constexpr std::pair<std::string_view, Scope> scopes[] = {{"singlethread", Scope::singlethread},
                                                         {"wavefront", Scope::wavefront},
                                                         {"workgroup", Scope::workgroup},
                                                         {"block", Scope::workgroup},
                                                         {"cta", Scope::workgroup},
                                                         {"cluster", Scope::cluster},
                                                         {"agent", Scope::agent},
                                                         {"device", Scope::agent},
                                                         {"gl", Scope::agent},
                                                         {"sys", Scope::system},
                                                         {"", Scope::system}};

// NVVM's min and max have no unsigned form, so they keep the names of the signed operations.
constexpr std::pair<std::string_view, std::string_view> intrinsic_operations[] = {
    {"inc", "uinc_wrap"}, {"dec", "udec_wrap"}, {"exch", "xchg"}, {"cas", "cmpxchg"},
    {"add", "add"},       {"and", "and"},       {"or", "or"},     {"xor", "xor"},
    {"min", "min"},       {"max", "max"},       {"fadd", "fadd"}, {"fmin", "fmin"},
    {"fmax", "fmax"}};

template <class Value, std::size_t size>
std::optional<Value> look_up(const std::pair<std::string_view, Value> (&table)[size],
                             std::string_view word) {
  for (const auto& [name, value] : table) {
    if (name == word) return value;
  }
  return std::nullopt;
}

// A constant expression has commas of its own.
std::string_view after_first_operand(std::string_view operands) {
  int depth = 0;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (operands[i] == '(') ++depth;
    if (operands[i] == ')') --depth;
    if (operands[i] == ',' && depth == 0) return operands.substr(i + 1);
  }
  return {};
}

std::optional<IrAtomic> read_instruction(std::string_view text) {
  const Words words = split(text, " ,");
  IrAtomic atomic;
  std::size_t next = 1;
  for (; has({"atomic", "volatile", "weak", "elementwise"}, words.at(next)); ++next) {
    atomic.is_volatile |= words[next] == "volatile";
    atomic.weak |= words[next] == "weak";
  }
  atomic.operation = words[0] == "atomicrmw" ? words.at(next++) : words[0];
  const std::string_view operands = text.substr(words.at(next).data() - text.data());
  if (words[0] != "fence") {
    atomic.width = width_of(words[1] == "atomic" ? operands : after_first_operand(operands));
    atomic.in_shared = contains(operands, "addrspace(3)");
  }

  std::vector<Order> given;
  for (const std::string_view word : words) {
    if (const std::optional<Order> order = look_up(ir_orders, word)) given.push_back(*order);
  }
  if (given.empty()) return std::nullopt;  // "unordered" promises less than any atomic asks for
  atomic.order = given.front();
  if (given.size() > 1) atomic.failure_order = given.back();

  std::string_view scope = between(text, "syncscope(\"", "\"");
  atomic.one_address_space = scope.ends_with("one-as");
  if (atomic.one_address_space) scope = scope == "one-as" ? "" : scope.substr(0, scope.find('-'));
  atomic.scope = look_up(scopes, scope);
  return atomic;
}

// Its last arguments are an order as C numbers it, and metadata that names a scope.
IrAtomic read_ordered_access(const Words& parts, std::string_view text, std::string_view module) {
  const Words arguments = split(text.substr(0, text.rfind(')')), ",");
  const std::string_view node = split(arguments.back(), " ").back();
  IrAtomic atomic;
  atomic.operation = has(parts, "load") ? "load" : "store";
  const unsigned order = leading_number(split(arguments.at(arguments.size() - 2), " ").back());
  if (order < std::size(all_orders)) atomic.order = all_orders[order];
  const std::string definition = concat('\n', node, " = !{!\"");
  if (contains(module, definition))
    atomic.scope = look_up(scopes, between(module, definition, "\""));
  return atomic;
}

// These stand for relaxed operations, at agent scope unless they say otherwise.
std::optional<IrAtomic> read_intrinsic(std::string_view callee, std::string_view text,
                                       std::string_view module) {
  const Words parts = split(callee, ".");
  if (has(parts, "cooperative") || has(parts, "monitor"))
    return read_ordered_access(parts, text, module);
  IrAtomic atomic;
  if (has(parts, "amdgcn") && (has(parts, "barrier") || has(parts, "lds"))) {
    atomic.operation = has(parts, "lds") ? "transfer" : "barrier";
    return atomic;
  }
  atomic.scope = Scope::agent;
  if (callee.starts_with("llvm.nvvm.membar.")) {
    atomic.operation = "fence";
    atomic.order = Order::seq_cst;
  } else if (!has(parts, "atomic") && !callee.starts_with("llvm.amdgcn.ds.f")) {
    return std::nullopt;
  }
  for (const std::string_view part : parts) {
    if (const auto operation = look_up(intrinsic_operations, part)) atomic.operation = *operation;
    if (const std::optional<Scope> scope = look_up(scopes, part)) atomic.scope = scope;
    if (part == "f" && atomic.operation == "add") atomic.operation = "fadd";
  }
  if (atomic.operation.empty()) return std::nullopt;
  atomic.in_shared = has(parts, "ds");
  atomic.is_volatile = contains(text, "i1 true)");  // the last argument of the few that say so
  if (callee.starts_with("llvm.amdgcn.atomic.")) {
    // The scope is a number, and LLVM fixes the meaning of only the first two.
    const Words arguments = split(text.substr(0, text.rfind(')')), ",");
    const unsigned scope = leading_number(split(arguments.at(arguments.size() - 2), " ").back());
    atomic.scope = scope == 0 ? Scope::singlethread : Scope::system;
    if (scope > 1) atomic.scope.reset();
    atomic.scope_is_number = true;
    // The order is one of LLVM's numbers, in which monotonic is 2 and acquire 4.
    const unsigned order = leading_number(split(arguments.at(arguments.size() - 3), " ").back());
    if (order >= 4 && order <= 7) atomic.order = ir_orders[order - 3].second;
  }
  return atomic;
}

}  // namespace

unsigned width_of(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('<')) {
    return leading_number(text.substr(1)) * width_of(between(text, " x ", ">"));
  }
  if (text.starts_with("half") || text.starts_with("bfloat")) return 16;
  if (text.starts_with("float")) return 32;
  if (text.starts_with("double")) return 64;
  return text.empty() ? 0 : leading_number(text.substr(1));
}

std::string_view operation_named(std::string_view word) {
  return look_up(intrinsic_operations, word).value_or("");
}

std::optional<IrAtomic> read_ir_atomic(std::string_view text, std::string_view module) {
  if (text.starts_with("atomicrmw ") || text.starts_with("cmpxchg ") ||
      text.starts_with("load atomic ") || text.starts_with("store atomic ") ||
      text.starts_with("fence ")) {
    return read_instruction(text);
  }
  const std::string_view callee = contains(text, "call ") ? between(text, " @", "(") : "";
  return callee.starts_with("llvm.") ? read_intrinsic(callee, text, module) : std::nullopt;
}

}  // namespace cts::audit
