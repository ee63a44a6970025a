#include "cts/audit/audit.hpp"

#include <algorithm>
#include <span>

#include "cts/text.hpp"
#include "matching.hpp"

namespace cts::audit {
namespace {

constexpr std::string_view not_found = "no instruction could be matched with them";
constexpr std::string_view leads_outside =
    "their paths lead through code that could not be followed";
constexpr std::string_view not_decoded = "llvm-objdump could not decode their functions";

// The path's waits, cache operations and jumps that are near its ends, or near the demand. The
// listing's size stands for those that are left out.
Places excerpt_of(const Listing& listing, const Breach& breach) {
  constexpr std::ptrdiff_t reach = 3;
  const Places& path = breach.path;
  Places all;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Instruction& each = listing[path[i]];
    if (i == 0 || i + 1 == path.size() || each.is_wait() || path[i + 1] != path[i] + 1 ||
        (each.kind >= Instruction::Kind::write_back && each.kind <= Instruction::Kind::barrier)) {
      all.push_back(path[i]);
    }
  }
  const std::ptrdiff_t own = std::ranges::find(all, breach.place) - all.begin();
  Places places;
  for (std::ptrdiff_t i = 0; i < std::ssize(all); ++i) {
    if (std::min({i, std::abs(i - own), std::ssize(all) - 1 - i}) < reach) {
      places.push_back(all[i]);
    } else if (places.back() != listing.size()) {
      places.push_back(listing.size());
    }
  }
  return places;
}

// Without IR, an instruction's number is its address.
Diagnostic diagnostic_of(const Breach& breach, const Listing& listing, std::string_view kernel,
                         const NumberedIr* ir) {
  const auto source_at = [&](std::size_t place) {
    return ir != nullptr ? ir->source_of(listing[place].number) : std::vector<SourceLine>();
  };
  Diagnostic diagnostic{std::string(breach.rule),
                        std::string(breach.circumstance),
                        std::string(breach.doubt),
                        breach.detail,
                        std::string(kernel),
                        source_at(breach.place),
                        {}};
  for (const std::size_t place : excerpt_of(listing, breach)) {
    Diagnostic::Line& line = diagnostic.code.emplace_back(Diagnostic::Line{"...", {}});
    if (place == listing.size()) continue;
    line.text = ir != nullptr ? concat(listing[place].text)
                              : concat(std::hex, listing[place].number, ": ", listing[place].text);
    if (place == breach.path.front() || place == breach.path.back()) line.source = source_at(place);
  }
  return diagnostic;
}

void audit_function(std::string_view name, std::string_view body, const MemoryModel& model,
                    Report& report) {
  Listing listing = read_disassembly(body);
  const std::size_t count = infer_demands(listing, model);
  if (contains(body, "\t.long ") || contains(body, "<unknown>")) {
    report.not_judged[not_decoded] += std::max<std::size_t>(count, 1);
    return;
  }
  const Verdict verdict = apply_rules(listing, model);
  std::set<std::size_t> unfinished(verdict.unfinished.begin(), verdict.unfinished.end());
  for (const Breach& breach : verdict.breaches) {
    report.diagnostics.push_back(diagnostic_of(breach, listing, name, nullptr));
    unfinished.erase(breach.place);
  }
  report.judged += count - unfinished.size();
  if (!unfinished.empty()) report.not_judged[leads_outside] += unfinished.size();
}

}  // namespace

Report audit_disassembly(std::string_view disassembly, const MemoryModel& model) {
  Report report;
  // A function starts with "ADDRESS <NAME>:".
  constexpr std::string_view mark = ">:\n";
  for (std::size_t at = disassembly.find(mark); at != disassembly.npos;) {
    const std::size_t start = disassembly.find('<', disassembly.rfind('\n', at) + 1) + 1;
    const std::size_t next = disassembly.find(mark, at + 1);
    audit_function(disassembly.substr(start, at - start), disassembly.substr(at, next - at), model,
                   report);
    at = next;
  }
  return report;
}

Compiled::Compiled(std::shared_ptr<const NumberedIr> ir, std::string assembly,
                   std::vector<const MemoryModel*> models, Command options)
    : ir_(std::move(ir)),
      assembly_(std::move(assembly)),
      models_(std::move(models)),
      options_(std::move(options)),
      wave_size_(contains(assembly_, ".amdhsa_wavefront_size32 1") ? 32 : 64) {
  for (const auto& [name, body] : functions_in(assembly_)) {
    bodies_[name.starts_with(".L") ? name.substr(2) : name] = body;  // that of a private function
  }
}

std::string_view Compiled::body_of(std::string_view function) const {
  return bodies_.contains(function) ? bodies_.at(function) : "";
}

const Compiled::Function& Compiled::function(std::string_view name) {
  if (!functions_.contains(name)) {
    const auto& [own_name, numbered] = *ir_->functions().find(name);
    const std::string_view sizes =
        between(numbered.attributes, "\"amdgpu-flat-work-group-size\"=\"", "\"");
    const bool is_one_wave =
        !sizes.empty() && leading_number(between(sizes, ",", "")) <= wave_size_;
    Function& made = functions_[own_name];
    made.listing = read_assembly(body_of(name));
    made.lost = match(made.listing, *ir_, numbered, is_one_wave);
  }
  return functions_.at(name);
}

const MemoryModel& Compiled::model_of(std::string_view root) const {
  for (const MemoryModel* model : std::span(models_).subspan(1)) {
    const bool is_chosen = ir_->functions().at(root).is_kernel
                               ? contains(body_of(root), model->mode.directive)
                               : std::ranges::count(options_, concat('+', model->mode.name)) > 0;
    if (is_chosen) return *model;
  }
  return *models_.front();
}

Report Compiled::audit(const std::vector<std::string_view>& roots) {
  Report report;
  std::map<unsigned, std::string_view> obstacles;  // of each operation; empty for none
  std::set<std::pair<unsigned, std::string_view>> reported;
  for (const std::string_view root : roots) {
    for (const std::string_view name : with_callees(root)) {
      const NumberedFunction& numbered = ir_->functions().at(name);
      for (unsigned number = numbered.first; number < numbered.end; ++number) {
        if (!ir_->operation(number).synchronizes()) continue;
        obstacles.emplace(number, function(name).lost.contains(number) ? not_found : "");
      }
    }
    const Listing listing = listing_of(root);
    const Verdict verdict = apply_rules(listing, model_of(root));
    for (const std::size_t place : verdict.unfinished) {
      if (obstacles.contains(listing[place].number))
        obstacles[listing[place].number] = leads_outside;
    }
    for (const Breach& breach : verdict.breaches) {
      if (!reported.emplace(listing[breach.place].number, breach.rule).second) continue;
      report.diagnostics.push_back(diagnostic_of(breach, listing, root, ir_.get()));
    }
  }
  for (const auto& [number, obstacle] : obstacles)
    ++(obstacle.empty() ? report.judged : report.not_judged[obstacle]);
  return report;
}

}  // namespace cts::audit
