// What --stats measures and prints.
#pragma once

#include "machine/wave.hpp"

namespace hipsim {

// The processor time of the calling thread.
double thread_seconds();

// Does nothing without --stats.
void print_stats(const Hardware& hardware, double seconds);

}  // namespace hipsim
