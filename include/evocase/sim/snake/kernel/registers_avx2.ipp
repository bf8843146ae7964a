// What differs between instruction sets, for AVX2.

inline constexpr std::size_t width = 8;
using Register = float __attribute__((vector_size(32)));
using Flags = Register;

namespace registers {

EVOCASE_INLINE Flags less(Register a, Register b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}
EVOCASE_INLINE Flags both(Flags a, Flags b) {
    return _mm256_and_ps(a, b);
}
EVOCASE_INLINE Flags either(Flags a, Flags b) {
    return _mm256_or_ps(a, b);
}
EVOCASE_INLINE Flags unless(Flags a, Flags b) {
    return _mm256_andnot_ps(b, a);
}
EVOCASE_INLINE LaneSet bits(Flags flags) {
    return static_cast<LaneSet>(_mm256_movemask_ps(flags));
}
EVOCASE_INLINE Register select(Flags flags, Register a, Register b) {
    return _mm256_blendv_ps(b, a, flags);
}
EVOCASE_INLINE Register keep(Flags flags, Register a) {
    return _mm256_and_ps(flags, a);
}
EVOCASE_INLINE Register min(Register a, Register b) {
    return _mm256_min_ps(a, b);
}
EVOCASE_INLINE Register max(Register a, Register b) {
    return _mm256_max_ps(a, b);
}
EVOCASE_INLINE Register sqrt(Register a) {
    return _mm256_sqrt_ps(a);
}

EVOCASE_INLINE Register rounded(Register a) {
    asm("" : "+x"(a));
    return a;
}

}  // namespace registers
