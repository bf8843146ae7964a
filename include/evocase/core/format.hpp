#pragma once

// Including a header is all that a user must do, so fmt is used without its compiled library.
#ifndef FMT_HEADER_ONLY
#define FMT_HEADER_ONLY 1
#endif
#include <fmt/format.h>
#include <fmt/ranges.h>
