// What lets cases that run ahead share the GPU. Each of their threads has a stream of its own, and
// pinned memory for its copies. Any other thread has the null stream and plain copies.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>

#include "cts/gpu/platform.hpp"

namespace cts {

// All of these throw DeviceError.
hipStream_t own_stream();
// Waits for that stream, or for the current device if it is the null one.
void synchronize();
// The first two are ordered before this thread's later launches, and the last after its earlier
// ones. The pieces lie side by side on the device. Threads queue for each call to the runtime, so
// they copy all their pieces with one.
void copy_to_device(void* to, std::initializer_list<std::span<const std::byte>> pieces);
void fill_on_device(void* to, unsigned char byte, std::size_t bytes);
void copy_to_host(std::initializer_list<std::span<std::byte>> pieces, const void* from);

}  // namespace cts
