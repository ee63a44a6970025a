// ROCm's code object manager, which is opened when one of its functions is first needed.
#pragma once

#if __has_include(<amd_comgr/amd_comgr.h>)
#include <amd_comgr/amd_comgr.h>
#else
#include <amd_comgr.h>
#endif

#include "loader/library.hpp"

#define HIPSIM_COMGR(function) load_function<decltype(function)>(HIPSIM_COMGR_LIBRARY, #function)
