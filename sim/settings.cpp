#include "settings.hpp"

#include <charconv>
#include <cstdlib>
#include <limits>

#include "machine/faults.hpp"

namespace hipsim {
namespace {

constexpr const char* options_variable = "HIPSIM_OPTIONS";
constexpr u64 max_devices = 16;
constexpr u64 unlimited = std::numeric_limits<u64>::max();

u64 parse_number(const std::string& option, const std::string& text, u64 least, u64 most) {
  u64 value = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || rest != end || value < least || value > most) {
    refuse(option, " needs a number from ", least, " to ", most, ", not '", text, "'");
  }
  return value;
}

std::string variable(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

std::string record_of(const std::string& list) { return "HIPSIM_ADDED_TO_" + list; }

void add_entry(const std::string& list, const std::string& entry) {
  const std::string before = variable(list);
  setenv(list.c_str(), (before.empty() ? entry : before + ':' + entry).c_str(), 1);
  setenv(record_of(list).c_str(), entry.c_str(), 1);
}

void remove_added_entry(const std::string& list) {
  const std::string entry = variable(record_of(list));
  if (entry.empty()) return;
  unsetenv(record_of(list).c_str());
  std::string value = variable(list);
  if (value == entry) {
    unsetenv(list.c_str());
  } else if (replace(value, ':' + entry, "") || replace(value, entry + ':', "")) {
    setenv(list.c_str(), value.c_str(), 1);
  }
}

void remove_preload() {
  remove_added_entry("LD_PRELOAD");
  remove_added_entry("LD_LIBRARY_PATH");
  unsetenv(options_variable);
}

}  // namespace

Settings parse_settings(std::span<const std::string> options) {
  Settings settings;
  for (auto next = options.begin(); next != options.end();) {
    const std::string& option = *next++;
    const auto value = [&]() -> const std::string& {
      if (next == options.end()) refuse(option, " needs a value");
      return *next++;
    };
    if (option == "--arch") {
      settings.target = Target(value());
    } else if (option == "--devices") {
      settings.devices = static_cast<int>(parse_number(option, value(), 1, max_devices));
    } else if (option == "--seed") {
      settings.seed = parse_number(option, value(), 0, unlimited);
    } else if (option == "--fault") {
      settings.fault = &find_fault(value());
    } else if (option == "--max-instructions") {
      settings.max_instructions = parse_number(option, value(), 1, unlimited);
    } else if (option == "--stats") {
      settings.stats = true;
    } else {
      refuse("unknown option '", option, "' (see --help)");
    }
  }
  return settings;
}

void export_preload(const std::filesystem::path& library, std::span<const std::string> options) {
  const std::string path = library.string();
  if (path.find_first_of(":;") != std::string::npos) {
    refuse("the dynamic linker cannot load ", path, ": its path has a colon or a semicolon");
  }
  remove_preload();
  // LD_PRELOAD is split at spaces; the search path is not.
  const bool has_space = path.find(' ') != std::string::npos;
  if (has_space) add_entry("LD_LIBRARY_PATH", library.parent_path().string());
  add_entry("LD_PRELOAD", has_space ? library.filename().string() : path);

  std::string joined;
  for (const std::string& option : options) joined += option + ' ';
  setenv(options_variable, joined.c_str(), 1);
}

Settings import_preload() {
  const std::vector<std::string> options = split(variable(options_variable), ' ');
  remove_preload();
  return parse_settings(options);
}

}  // namespace hipsim
