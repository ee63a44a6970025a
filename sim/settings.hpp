// hipsim's options, and how the launcher hands them to the preloaded library.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "basics.hpp"
#include "target.hpp"

namespace hipsim {

struct Fault;

struct Settings {
  Target target{"gfx90a"};
  int devices = 1;
  u64 seed = 1;
  const Fault* fault = nullptr;
  // A kernel that runs this many wave instructions without a wave ending is taken to be endless.
  u64 max_instructions = 500'000'000;
  bool stats = false;
};

Settings parse_settings(std::span<const std::string> options);

// Sets the environment so that programs started from here on load `library` with these options.
void export_preload(const std::filesystem::path& library, std::span<const std::string> options);

// Reads the options, and takes hipsim out of the environment that child processes will inherit.
Settings import_preload();

}  // namespace hipsim
