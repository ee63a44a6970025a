#include "ir_operations.hpp"

#include <algorithm>
#include <set>

#include "cts/audit/ir_atomic.hpp"

namespace cts::audit {
namespace {

// Splits at the commas that are in no brackets.
Words operands_of(std::string_view text) {
  Words operands;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const char letter = i < text.size() ? text[i] : ',';
    if (letter == '(' || letter == '[' || letter == '{' || letter == '<') ++depth;
    if (letter == ')' || letter == ']' || letter == '}' || letter == '>') --depth;
    if (letter != ',' || depth != 0) continue;
    operands.push_back(trimmed(text.substr(start, i - start)));
    start = i + 1;
  }
  return operands;
}

// The global or the value in an operand. A type's name can only come before it.
std::string_view name_in(std::string_view operand) {
  const std::size_t start = contains(operand, "@") ? operand.find('@') : operand.rfind('%');
  if (start == operand.npos) return operand;
  return operand.substr(start, operand.find_first_of(" ,)]", start) - start);
}

std::optional<Space> space_of(std::string_view pointer) {
  const std::size_t end = pointer.find_first_of("%@");
  switch (leading_number(between(pointer.substr(0, end), "addrspace(", ")"))) {
    case 0: return Space::generic;
    case 3: return Space::shared;
    case 5: return std::nullopt;
    case 7:
    case 8:
    case 9: return Space::buffer;
    default: return Space::global;
  }
}

bool is_block_barrier(std::string_view callee) {
  return callee == "llvm.amdgcn.s.barrier" || callee == "llvm.amdgcn.s.cluster.barrier" ||
         callee.starts_with("llvm.amdgcn.s.barrier.signal") ||
         callee == "llvm.amdgcn.s.barrier.wait";
}

class FunctionReader {
 public:
  FunctionReader(const Words& lines, std::string_view module,
                 const NumberedIr::Definitions& definitions)
      : module_(module), definitions_(definitions) {
    const std::string_view header = lines.front();
    const std::size_t start = header.find('(', header.find(" @")) + 1;
    const std::string_view rest = header.substr(start);
    std::size_t end = 0;
    for (int depth = 1; end < rest.size() && depth > 0; ++end) {
      depth += rest[end] == '(' ? 1 : rest[end] == ')' ? -1 : 0;
    }
    for (const std::string_view argument : operands_of(rest.substr(0, end - 1))) {
      values_[name_in(argument)] = argument;
    }
    for (const std::string_view line : lines) {
      if (line.starts_with("  %")) values_[between(line, "  ", " ")] = instruction_in(line);
    }
  }

  std::vector<std::optional<IrOperation>> read(const Words& lines) {
    std::vector<std::optional<IrOperation>> operations;
    std::vector<std::pair<std::size_t, Words>> loads;
    std::set<std::string_view> written;
    for (const std::string_view line : lines) {
      objects_.clear();
      operations.push_back(line.starts_with("  ") ? read_operation(instruction_in(line))
                                                  : std::nullopt);
      if (const auto& operation = operations.back(); operation && operation->kind == Kind::load) {
        loads.emplace_back(operations.size() - 1, objects_);
      } else {
        written.insert(objects_.begin(), objects_.end());
      }
    }
    for (const auto& [index, objects] : loads) {
      if (auto& load = operations[index]) {
        load->demand.kernel_writes_it = std::ranges::any_of(
            objects, [&](std::string_view each) { return written.contains(each); });
      }
    }
    return operations;
  }

 private:
  using Kind = IrOperation::Kind;

  static std::string_view instruction_in(std::string_view line) {
    return line.starts_with("  %") ? line.substr(line.find(" = ") + 3) : trimmed(line);
  }

  std::optional<IrOperation> read_operation(std::string_view text) {
    const std::string_view opcode = text.substr(0, text.find(' '));
    IrOperation operation;
    if (opcode == "load" || opcode == "store") {
      operation = read_access(opcode == "load" ? Kind::load : Kind::store, text);
    } else if (opcode == "atomicrmw" || opcode == "cmpxchg") {
      operation = read_access(Kind::update, text);
    } else if (opcode == "fence") {
      operation.kind = Kind::fence;
    } else if (opcode == "call" || opcode == "tail" || opcode == "musttail" || opcode == "notail") {
      return read_call(text);
    } else {
      return std::nullopt;
    }
    const std::optional<IrAtomic> atomic = read_ir_atomic(text, module_);
    if (atomic && (operation.demand.is_ordered || operation.kind == Kind::fence)) {
      add_order(operation, *atomic, text);
      operation.demand.needs_scope_bits = operation.demand.is_atomic;
    }
    return operation;
  }

  IrOperation read_access(Kind kind, std::string_view text) {
    const Words operands = operands_of(text);
    const std::string_view pointer = operands.at(kind == Kind::update ? 0 : 1);
    IrOperation operation{.kind = kind, .space = space_of(pointer), .address = name_in(pointer)};
    std::string_view type = operands.front().substr(text.find(' ') + 1);
    for (const std::string_view word : {"atomic ", "volatile "}) {
      if (type.starts_with(word)) type.remove_prefix(word.size());
    }
    operation.width = width_of(type);
    objects_ = objects_behind(operation.address);
    const bool is_on_stack = !operation.space || all_objects([](std::string_view object) {
      return object.starts_with("alloca ");
    });
    // LLVM moves such a load wherever it likes, since nothing may write to its memory.
    const bool is_constant =
        kind == Kind::load && !text.starts_with("load atomic ") &&
        (contains(text, "!invariant.load") || contains(pointer, "addrspace(4)") ||
         contains(pointer, "addrspace(6)") || all_objects(is_read_only));
    operation.demand.is_ordered = !is_on_stack && !is_constant;
    return operation;
  }

  static bool is_read_only(std::string_view object) {
    // What these say of their operands is not true of the pointer that they give.
    if (object.starts_with("load ")) return false;
    if (contains(object, "call ")) return contains(object, "addrspace(4) @");
    return contains(object, "addrspace(4)") || contains(object, " constant ") ||
           (contains(object, "noalias") && contains(object, "readonly"));
  }

  std::optional<IrOperation> read_call(std::string_view text) {
    if (contains(text, " asm ")) return IrOperation{};
    const std::string_view callee = between(text, " @", "(");
    if (!callee.starts_with("llvm.")) return IrOperation{.kind = Kind::call, .callee = callee};
    if (is_block_barrier(callee)) return IrOperation{.kind = Kind::barrier};
    IrOperation operation{.space = contains(callee, "buffer") ? Space::buffer : Space::generic};
    operation.demand.is_ordered = true;
    const std::optional<IrAtomic> atomic = read_ir_atomic(text, module_);
    if (!atomic || atomic->operation == "barrier") {
      return contains(callee, "store") ? std::optional(operation) : std::nullopt;
    }
    if (atomic->operation == "transfer") {
      // It is the program that waits for these, and no fence.
      operation.demand.is_ordered = !contains(callee, "async") && !contains(callee, "tensor");
      operation.kind = Kind::transfer;
      return operation;
    }
    operation.kind = atomic->operation == "load"    ? Kind::load
                     : atomic->operation == "store" ? Kind::store
                                                    : Kind::update;
    add_order(operation, *atomic, text);
    return operation;
  }

  void add_order(IrOperation& operation, const IrAtomic& atomic, std::string_view text) const {
    Demand& demand = operation.demand;
    operation.has_unknown_scope = !atomic.scope;
    demand.is_atomic = operation.kind != Kind::fence;
    demand.scope = atomic.scope.value_or(Scope::singlethread);
    demand.releases = operation.kind != Kind::load && is_release(atomic.order);
    demand.acquires = operation.kind != Kind::store &&
                      (is_acquire(atomic.order) || is_acquire(atomic.failure_order));
    demand.is_seq_cst = atomic.order == Order::seq_cst;
    demand.one_address_space = atomic.one_address_space;
    demand.orders_shared = !atomic.one_address_space;

    // The tags of a memory model relaxation annotation are one pair, or a list of pairs.
    std::string tags(definition_of(between(text, "!mmra ", ","), definitions_));
    for (const std::string_view node : split(std::string(tags), "{}, "))
      tags += definition_of(node, definitions_);
    demand.needs_cache_operations = !contains(tags, "\"none\"");
    demand.is_masked = operation.kind == Kind::fence && contains(tags, "-as\"");
    if (!demand.is_masked) return;
    demand.orders_global = contains(tags, "\"global\"");
    demand.orders_shared = demand.orders_shared && contains(tags, "\"local\"");
  }

  // The arguments, globals, allocas and other values that a pointer can be derived from.
  [[nodiscard]] Words objects_behind(std::string_view pointer) const {
    Words objects;
    std::set<std::string_view> seen;
    for (Words pending = {pointer}; !pending.empty();) {
      const std::string_view name = pending.back();
      pending.pop_back();
      if (!seen.insert(name).second) continue;
      const std::string_view text = definition_of(name, values_);
      const std::string_view opcode = text.substr(0, text.find(' '));
      if (opcode == "addrspacecast" || opcode == "bitcast") {
        pending.push_back(name_in(operands_of(text).front()));
      } else if (opcode == "getelementptr") {
        pending.push_back(name_in(operands_of(text).at(1)));
      } else if (opcode == "select") {
        for (const int arm : {1, 2}) pending.push_back(name_in(operands_of(text).at(arm)));
      } else if (opcode == "phi") {
        for (const std::string_view arm : operands_of(text)) {
          if (arm.ends_with(']')) pending.push_back(name_in(arm.substr(0, arm.rfind(','))));
        }
      } else {
        objects.push_back(name);
      }
    }
    return objects;
  }

  [[nodiscard]] bool all_objects(bool (*test)(std::string_view)) const {
    return std::ranges::all_of(objects_, [&](std::string_view name) {
      return test(definition_of(name, name.starts_with('@') ? definitions_ : values_));
    });
  }

  std::string_view module_;
  const NumberedIr::Definitions& definitions_;
  NumberedIr::Definitions values_;
  Words objects_;  // of the access that was read last
};

}  // namespace

std::string_view definition_of(std::string_view name, const NumberedIr::Definitions& definitions) {
  const auto found = definitions.find(name);
  return found != definitions.end() ? found->second : "";
}

std::vector<std::optional<IrOperation>> operations_of(const Words& lines, std::string_view module,
                                                      const NumberedIr::Definitions& definitions) {
  return FunctionReader(lines, module, definitions).read(lines);
}

}  // namespace cts::audit
