// What differs between instruction sets, for the one that every processor of its kind has.

inline constexpr std::size_t width = 4;
using Register = float __attribute__((vector_size(16)));
using Flags = std::int32_t __attribute__((vector_size(16)));

namespace registers {

EVOCASE_INLINE Flags less(Register a, Register b) {
    return a < b;
}
EVOCASE_INLINE Flags both(Flags a, Flags b) {
    return a & b;
}
EVOCASE_INLINE Flags either(Flags a, Flags b) {
    return a | b;
}

EVOCASE_INLINE Flags unless(Flags a, Flags b) {
    return a & ~b;
}

EVOCASE_INLINE Register select(Flags flags, Register a, Register b) {
    return reinterpret_cast<Register>((flags & reinterpret_cast<Flags>(a)) |
                                      (~flags & reinterpret_cast<Flags>(b)));
}

EVOCASE_INLINE Register keep(Flags flags, Register a) {
    return reinterpret_cast<Register>(flags & reinterpret_cast<Flags>(a));
}

#if defined(__x86_64__)

EVOCASE_INLINE LaneSet bits(Flags flags) {
    return static_cast<LaneSet>(_mm_movemask_ps(reinterpret_cast<Register>(flags)));
}
EVOCASE_INLINE Register min(Register a, Register b) {
    return _mm_min_ps(a, b);
}
EVOCASE_INLINE Register max(Register a, Register b) {
    return _mm_max_ps(a, b);
}
EVOCASE_INLINE Register sqrt(Register a) {
    return _mm_sqrt_ps(a);
}

#else

EVOCASE_INLINE LaneSet bits(Flags flags) {
    const Flags weighted = flags & Flags{1, 2, 4, 8};
    return static_cast<LaneSet>(weighted[0] | weighted[1] | weighted[2] | weighted[3]);
}

// As on x86, these give their second argument if either is NaN.
EVOCASE_INLINE Register min(Register a, Register b) {
    return select(a < b, a, b);
}
EVOCASE_INLINE Register max(Register a, Register b) {
    return select(b < a, a, b);
}

EVOCASE_INLINE Register sqrt(Register a) {
#if defined(__aarch64__)
    return vsqrtq_f32(a);
#else
    return Register{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
#endif
}

#endif

EVOCASE_INLINE Register rounded(Register a) {
#if defined(__x86_64__)
    asm("" : "+x"(a));
#elif defined(__aarch64__)
    asm("" : "+w"(a));
#else
    asm("" : "+m"(a));
#endif
    return a;
}

}  // namespace registers
