#include "cts/audit/listing.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include "cts/audit/numbered_ir.hpp"

namespace cts::audit {
namespace {

using Kind = Instruction::Kind;

// Follows the directives and comments between the instructions of a function.
class AssemblyReader {
 public:
  void read(std::string_view line) {
    const std::string_view text = trimmed(line.substr(0, line.find(';')));
    if (text.empty()) {
      read_comment(trimmed(line));
    } else if (text.ends_with(':')) {
      if (text.starts_with(".Ltmp")) return;  // for the line table
      labels_[text.substr(0, text.size() - 1)] = listing_.size();
      ++block_;
    } else if (text.starts_with(".loc")) {
      const Words fields = split(text, " \t");
      const bool is_ours = fields.size() > 3 && fields[3] == column_of_numbers;
      number_ = is_ours ? leading_number(fields[2]) : 0;
    } else if (!text.starts_with('.')) {
      read_instruction(text, contains(line, " Spill") || contains(line, " Reload"));
    }
  }

  Listing finish() {
    resolve_labels(listing_, labels_);
    return std::move(listing_);
  }

 private:
  void read_comment(std::string_view comment) {
    if (comment.starts_with(";;#ASM")) in_inline_assembly_ = comment == ";;#ASMSTART";
    if (comment.starts_with("; %bb.")) ++block_;
    if (!comment.starts_with(";DEBUG_LABEL:")) return;
    Instruction& fence = listing_.emplace_back();
    fence.text = fence_text;
    fence.kind = Kind::fence;
    fence.block = block_;
    fence.number = leading_number(trimmed(comment.substr(comment.rfind(':') + 1)));
  }

  void read_instruction(std::string_view text, bool is_spill) {
    Instruction& instruction = listing_.emplace_back(read_amdgpu_instruction(text));
    instruction.block = block_;
    instruction.is_inline_assembly = in_inline_assembly_;
    // A spill takes the line of a neighbour, and a clause has only that of its first member.
    instruction.number = is_spill || hidden_by_clause_ > 0 ? 0 : number_;
    if (is_spill) instruction.space.reset();
    if (hidden_by_clause_ > 0) --hidden_by_clause_;
    if (clause_ > 0) hidden_by_clause_ = std::exchange(clause_, 0);
    if (text.starts_with("s_clause")) clause_ = leading_number(instruction.words.back()) & 63;
    // A branch that is too far for its immediate computes its address first.
    if (const std::size_t end = text.find("-.Lpost_"); end != text.npos) {
      const std::size_t start = text.rfind(".L", end);
      far_target_ = text.substr(start, end - start);
    }
    if (instruction.kind == Kind::leave && !far_target_.empty()) {
      instruction.kind = Kind::other;
      instruction.target = std::exchange(far_target_, {});
    }
    if (!instruction.target.empty()) ++block_;
  }

  Listing listing_;
  Labels labels_;
  unsigned block_ = 0;
  unsigned number_ = 0;
  unsigned clause_ = 0;
  unsigned hidden_by_clause_ = 0;
  bool in_inline_assembly_ = false;
  std::string_view far_target_;
};

std::uint64_t hexadecimal(std::string_view digits) {
  std::uint64_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
  return number;
}

void go_to(Instruction& branch, std::optional<std::size_t> place) {
  if (place) {
    branch.jumps = {*place};
  } else {
    branch.kind = Kind::leave;
  }
}

}  // namespace

bool Instruction::has_words(std::string_view wanted) const {
  return std::ranges::all_of(split(wanted, " "), [&](std::string_view word) {
    return std::ranges::any_of(words, [&](std::string_view own) { return own.starts_with(word); });
  });
}

std::map<std::string_view, std::string_view> functions_in(std::string_view assembly) {
  std::map<std::string_view, std::string_view> functions;
  std::string_view* body = nullptr;
  for (const std::string_view line : split(assembly, "\n")) {
    if (line.starts_with("\t.type") && line.ends_with(",@function")) {
      body = &functions[trimmed(line.substr(6, line.rfind(',') - 6))];
      *body = line;
    } else if (line.starts_with("\t.debug_") || contains(line, ".section\t.debug_") ||
               contains(line, ".amdgpu_metadata")) {
      body = nullptr;
    } else if (body != nullptr) {
      *body = {body->begin(), line.end()};
    }
  }
  return functions;
}

Listing read_assembly(std::string_view body) {
  AssemblyReader reader;
  for (const std::string_view line : split(body, "\n")) reader.read(line);
  return reader.finish();
}

Listing read_disassembly(std::string_view body) {
  constexpr std::int64_t word = 4;
  Listing listing;
  std::map<std::uint64_t, std::size_t> places;
  std::vector<std::pair<std::size_t, std::uint64_t>> branches;
  for (const std::string_view line : split(body, "\n")) {
    // An instruction, then "// ADDRESS: ENCODING".
    const std::size_t comment = line.find("//");
    if (comment == line.npos) continue;
    const std::string_view about = trimmed(line.substr(comment + 2));
    const std::uint64_t address = hexadecimal(about);
    places[address] = listing.size();
    listing.push_back(read_amdgpu_instruction(trimmed(line.substr(0, comment))));
    listing.back().number = static_cast<unsigned>(address);
    if (listing.back().target.empty()) continue;
    const auto distance = static_cast<std::int16_t>(hexadecimal(between(about, ": ", " ")));
    branches.emplace_back(listing.size() - 1, address + word + word * distance);
  }
  for (const auto& [place, address] : branches) {
    go_to(listing[place], places.contains(address) ? std::optional(places[address]) : std::nullopt);
  }
  find_predecessors(listing);
  return listing;
}

Places successors(const Listing& listing, std::size_t place) {
  Places places = listing[place].jumps;
  if (listing[place].falls_through && place + 1 < listing.size()) places.push_back(place + 1);
  return places;
}

void resolve_labels(Listing& listing, const Labels& labels) {
  for (Instruction& each : listing) {
    if (each.target.empty()) continue;
    const auto label = labels.find(each.target);
    // What is unreachable may be a label at the very end.
    if (label != labels.end() && label->second == listing.size()) continue;
    go_to(each, label != labels.end() ? std::optional(label->second) : std::nullopt);
  }
  find_predecessors(listing);
}

void find_predecessors(Listing& listing) {
  for (Instruction& each : listing) each.predecessors.clear();
  for (std::size_t place = 0; place < listing.size(); ++place) {
    for (const std::size_t next : successors(listing, place)) {
      listing[next].predecessors.push_back(place);
    }
  }
}

}  // namespace cts::audit
