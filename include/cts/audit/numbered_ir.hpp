// Gives each operation on memory in a module of LLVM IR a number, as its debug line. The machine
// code then names the operation that each instruction came from.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cts/audit/listing.hpp"

namespace cts::audit {

// Tells a number from the line at which a function starts, which has no column.
inline constexpr std::string_view column_of_numbers = "1";

struct IrOperation {
  enum class Kind { load, store, update, fence, barrier, transfer, call, other };

  Kind kind = Kind::other;
  Demand demand = {};
  unsigned width = 0;
  std::optional<Space> space = {};  // none for the stack
  bool has_unknown_scope = false;
  std::string_view address = {};  // the name of an access's pointer
  std::string_view callee = {};
  std::string_view location = {};  // the name of its metadata

  // Whether it can order the accesses of two waves.
  [[nodiscard]] bool synchronizes() const {
    return kind == Kind::barrier || has_unknown_scope || demand.scope >= Scope::workgroup;
  }
};

struct NumberedFunction {
  bool is_kernel = false;
  unsigned first = 0;  // of its numbers
  unsigned end = 0;
  std::string_view attributes = {};
};

// The names are as the IR spells them, with \XX for unusual bytes.
struct SourceLine {
  std::string directory;
  std::string file;
  unsigned line;
  unsigned column;
};

class NumberedIr {
 public:
  explicit NumberedIr(std::string module);
  NumberedIr(const NumberedIr&) = delete;
  NumberedIr& operator=(const NumberedIr&) = delete;

  // For the back end. A fence may leave no instruction, so each has a debug label before it.
  [[nodiscard]] const std::string& text() const { return text_; }

  [[nodiscard]] const std::map<std::string_view, NumberedFunction>& functions() const {
    return functions_;
  }

  // Number 0, and any that was not given, is an operation of no kind.
  [[nodiscard]] const IrOperation& operation(unsigned number) const {
    return operations_[number < operations_.size() ? number : 0];
  }

  // Where it is written, and then the calls through which it was inlined.
  [[nodiscard]] std::vector<SourceLine> source_of(unsigned number) const;

  // What the module gives as "NAME = DEFINITION" for a global, metadata or attributes.
  using Definitions = std::unordered_map<std::string_view, std::string_view>;

 private:
  void number_function(const Words& lines);
  std::string subprogram_for(std::string_view header);

  std::string module_;
  std::string text_;
  std::string added_metadata_;
  Definitions definitions_;
  std::map<std::string_view, NumberedFunction> functions_;
  std::vector<IrOperation> operations_ = {{}};
  unsigned blocks_ = 0;
};

}  // namespace cts::audit
