// What the command line asked for.
#pragma once

namespace cts {

enum class Level { quick, standard, full };

struct Options {
  Level level = Level::standard;
  int device_index = 0;
};

const Options& options();

}  // namespace cts
