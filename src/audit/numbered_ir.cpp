#include "cts/audit/numbered_ir.hpp"

#include <algorithm>

#include "cts/text.hpp"
#include "ir_operations.hpp"

namespace cts::audit {
namespace {

// For the functions that have no debug information. No module has this many nodes of its own.
constexpr unsigned first_added_node = 90000010;
constexpr std::string_view added_unit = R"(
declare void @llvm.dbg.label(metadata)
!llvm.dbg.cu = !{!90000000}
!90000000 = distinct !DICompileUnit(language: DW_LANG_C99, file: !90000001, emissionKind: FullDebug)
!90000001 = !DIFile(filename: "numbers", directory: "")
!90000002 = !DISubroutineType(types: !{})
)";
constexpr std::string_view version_flag = R"(
!llvm.module.flags = !{!90000003}
!90000003 = !{i32 2, !"Debug Info Version", i32 3}
)";

// The members of a clause would lose their lines. Clauses are formed after the waits are placed.
constexpr std::string_view without_clauses = R"( "amdgpu-hard-clause-length-limit"="1" })";

std::string_view location_in(std::string_view line) { return between(line, "!dbg ", " ,"); }

}  // namespace

NumberedIr::NumberedIr(std::string module) : module_(std::move(module)) {
  const Words lines = split(module_, "\n");
  for (std::string_view line : lines) {
    if (line.starts_with("attributes ")) line.remove_prefix(line.find('#'));
    const std::size_t equals = line.find(" = ");
    if (contains("!#@", line.substr(0, 1)) && equals != line.npos) {
      definitions_[line.substr(0, equals)] = line.substr(equals + 3);
    }
  }
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line->starts_with("define ")) {
      const auto end = std::find(line, lines.end() - 1, "}");
      number_function({line, end});
      text_ += "}\n";
      line = end;
    } else if (line->starts_with("attributes ")) {
      text_.append(line->substr(0, line->rfind(" }"))).append(without_clauses) += '\n';
    } else if (line->starts_with('!') && contains(*line, "!DICompileUnit(")) {
      text_ +=
          filled(*line, {{"LineTablesOnly", "FullDebug"}}) + '\n';  // or labels are not allowed
    } else if (!line->starts_with("uselistorder")) {
      text_.append(*line) += '\n';
    }
  }
  text_.append(added_unit).append(added_metadata_);
  if (!contains(module_, "\"Debug Info Version\"")) text_ += version_flag;
}

std::string NumberedIr::subprogram_for(std::string_view header) {
  if (const std::string_view own = location_in(header); !own.empty()) {
    text_.append(header) += '\n';
    return std::string(own);
  }
  std::string node = concat('!', first_added_node + functions_.size());
  added_metadata_ += node +
                     " = distinct !DISubprogram(name: \"f\", file: !90000001, type: !90000002, "
                     "spFlags: DISPFlagDefinition, unit: !90000000)\n";
  text_ += concat(header.substr(0, header.rfind('{')), "!dbg ", node, " {\n");
  return node;
}

void NumberedIr::number_function(const Words& lines) {
  const std::string_view header = lines.front();
  const std::string scope = subprogram_for(header);
  NumberedFunction function{.is_kernel = contains(header, " amdgpu_kernel "),
                            .first = static_cast<unsigned>(operations_.size())};
  if (const std::size_t group = header.rfind(" #"); group != header.npos) {
    function.attributes = definition_of(between(header.substr(group), " ", " "), definitions_);
  }
  std::vector<std::optional<IrOperation>> operations = operations_of(lines, module_, definitions_);
  ++blocks_;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    std::string_view line = lines[i];
    // The order of a value's uses steers the back end. A label changes the uses of no local value.
    if (line.starts_with("  uselistorder") && !contains(line.substr(0, line.rfind(", {")), "%"))
      continue;
    if (!line.starts_with(' ')) ++blocks_;
    const std::string_view location = location_in(line);
    std::string text(line);
    if (!location.empty()) text.erase(text.find(", !dbg "), location.size() + 7);
    if (std::optional<IrOperation>& operation = operations[i]) {
      const std::string number = std::to_string(operations_.size());
      operation->location = location;
      operation->demand.ir_block = blocks_;
      operations_.push_back(*operation);
      const std::string attachment =
          concat(", !dbg !DILocation(line: ", number, ", column: ", column_of_numbers,
                 ", scope: ", scope, ')');
      text += attachment;
      if (operation->kind == IrOperation::Kind::fence) {
        text_ += concat("  call void @llvm.dbg.label(metadata !DILabel(scope: ", scope,
                        ", name: \"", number, "\", file: null, line: 0))", attachment, '\n');
      }
    }
    text_.append(text) += '\n';
  }
  function.end = operations_.size();
  functions_[between(header, " @", "(")] = function;
}

std::vector<SourceLine> NumberedIr::source_of(unsigned number) const {
  std::vector<SourceLine> lines;
  const auto field = [this](std::string_view node, std::string_view name) {
    return between(definition_of(node, definitions_), name, name.ends_with('"') ? "\"" : ",)");
  };
  for (std::string_view node = operation(number).location; !node.empty();
       node = field(node, "inlinedAt: ")) {
    const std::string_view file = field(field(node, "scope: "), "file: ");
    lines.push_back(
        {std::string(field(file, "directory: \"")), std::string(field(file, "filename: \"")),
         leading_number(field(node, "line: ")), leading_number(field(node, "column: "))});
  }
  return lines;
}

}  // namespace cts::audit
