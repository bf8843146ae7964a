#pragma once

namespace evocase {

/// Returns `value` rounded to a double. Write `a + rounded(b * c)`: compilers otherwise fuse the
/// two operations on some processors and not on others, and one seed would give two results.
inline double rounded(double value) {
#if defined(__x86_64__)
    asm("" : "+x"(value));
#elif defined(__aarch64__)
    asm("" : "+w"(value));
#else
    asm("" : "+m"(value));
#endif
    return value;
}

}  // namespace evocase
