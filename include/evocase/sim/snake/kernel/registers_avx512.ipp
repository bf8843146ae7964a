// What differs between instruction sets, for AVX-512. The zero-masking forms of the intrinsics are
// the same instructions as the plain ones, about which g++ 12 warns wrongly.

inline constexpr std::size_t width = 16;
using Register = float __attribute__((vector_size(64)));
using Flags = __mmask16;

namespace registers {

inline constexpr Flags all = 0xffff;

EVOCASE_INLINE Flags less(Register a, Register b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
EVOCASE_INLINE Flags both(Flags a, Flags b) {
    return _kand_mask16(a, b);
}
EVOCASE_INLINE Flags either(Flags a, Flags b) {
    return _kor_mask16(a, b);
}
EVOCASE_INLINE Flags unless(Flags a, Flags b) {
    return _kandn_mask16(b, a);
}
EVOCASE_INLINE LaneSet bits(Flags flags) {
    return flags;
}
EVOCASE_INLINE Register select(Flags flags, Register a, Register b) {
    return _mm512_mask_blend_ps(flags, b, a);
}
EVOCASE_INLINE Register keep(Flags flags, Register a) {
    return _mm512_maskz_mov_ps(flags, a);
}
EVOCASE_INLINE Register min(Register a, Register b) {
    return _mm512_maskz_min_ps(all, a, b);
}
EVOCASE_INLINE Register max(Register a, Register b) {
    return _mm512_maskz_max_ps(all, a, b);
}
EVOCASE_INLINE Register sqrt(Register a) {
    return _mm512_maskz_sqrt_ps(all, a);
}

EVOCASE_INLINE Register rounded(Register a) {
    asm("" : "+v"(a));
    return a;
}

}  // namespace registers
