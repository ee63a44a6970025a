#include "settings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "faults/fault.hpp"

namespace hipsim {
namespace {

constexpr u64 max_devices = 16;
constexpr u64 max_compute_units = 512;
constexpr u64 max_queues = 128;
constexpr u64 unlimited = ~u64{0};

u64 parse_number(const std::string& text, u64 least, u64 most) {
  u64 value = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || rest != end || value < least || value > most) {
    give_up("expected a number from ", least, " to ", most, ", not '", text, "'");
  }
  return value;
}

using Text = const std::string&;

struct Option {
  std::string_view name;
  const char* variable;
  bool has_value;
  void (*apply)(Settings&, Text);
};

constexpr auto options = std::to_array<Option>({
    {"--arch", "HIPSIM_ARCH", true, [](Settings& s, Text text) { s.target = Target(text); }},
    {"--runtime", "HIPSIM_RUNTIME", true,
     [](Settings& s, Text text) {
       s.rocm_runtime = text == "rocm";
       if (!s.rocm_runtime && text != "own") give_up("expected own or rocm, not '", text, "'");
     }},
    {"--devices", "HIPSIM_DEVICES", true,
     [](Settings& s, Text text) {
       s.devices = static_cast<int>(parse_number(text, 1, max_devices));
     }},
    {"--compute-units", "HIPSIM_COMPUTE_UNITS", true,
     [](Settings& s, Text text) {
       s.compute_units = static_cast<int>(parse_number(text, 1, max_compute_units));
     }},
    {"--hardware-queues", "HIPSIM_HARDWARE_QUEUES", true,
     [](Settings& s, Text text) { s.hardware_queues = parse_number(text, 1, max_queues); }},
    {"--fine-grained", "HIPSIM_FINE_GRAINED", true,
     [](Settings& s, Text text) {
       s.has_fine_grained_pool = text == "yes";
       if (!s.has_fine_grained_pool && text != "no")
         give_up("expected yes or no, not '", text, "'");
     }},
    {"--seed", "HIPSIM_SEED", true,
     [](Settings& s, Text text) { s.seed = parse_number(text, 0, unlimited); }},
    {"--memory", "HIPSIM_MEMORY", true,
     [](Settings& s, Text text) {
       s.weak_memory = text == "weak";
       if (!s.weak_memory && text != "sequential") {
         give_up("expected sequential or weak, not '", text, "'");
       }
     }},
    {"--explain", "HIPSIM_EXPLAIN", false, [](Settings& s, Text) { s.explain = true; }},
    {"--fault", "HIPSIM_FAULT", true, [](Settings& s, Text text) { s.fault = &find_fault(text); }},
    {"--max-instructions", "HIPSIM_MAX_INSTRUCTIONS", true,
     [](Settings& s, Text text) { s.max_instructions = parse_number(text, 1, unlimited); }},
    {"--stats", "HIPSIM_STATS", false, [](Settings& s, Text) { s.stats = true; }},
});

}  // namespace

void export_settings(std::span<const std::string> arguments) {
  // Only the command line counts, so that a replay command means the same in every shell.
  for (const Option& option : options) unsetenv(option.variable);
  for (auto next = arguments.begin(); next != arguments.end();) {
    const std::string& name = *next++;
    const auto* const option = std::ranges::find(options, name, &Option::name);
    if (option == options.end()) give_up("unknown option '", name, "' (see --help)");
    if (option->has_value && next == arguments.end()) give_up(name, " needs a value");
    setenv(option->variable, option->has_value ? next++->c_str() : "1", 1);
  }
  import_settings();
}

Settings import_settings() {
  Settings settings;
  for (const Option& option : options) {
    try {
      if (const char* const value = std::getenv(option.variable)) option.apply(settings, value);
    } catch (const Limit& limit) {
      give_up(option.name, ": ", limit.what());
    }
  }
  if (settings.explain && !settings.weak_memory) give_up("--explain needs --memory weak");
  if (settings.fault != nullptr && settings.weak_memory)
    give_up("--fault needs --memory sequential");
  if (settings.rocm_runtime && settings.devices != 1) {
    give_up("--runtime rocm has one device, since ROCr supports no second software GPU");
  }
  if (settings.rocm_runtime && settings.target.id().ends_with("xnack+")) {
    give_up("--runtime rocm cannot do xnack+, which ROCr does not offer on a software GPU");
  }
  return settings;
}

}  // namespace hipsim
