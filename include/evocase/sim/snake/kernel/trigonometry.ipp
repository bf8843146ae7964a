// Sines and cosines as Taylor series, because those of the C library differ between systems.

inline constexpr float pi = std::numbers::pi_v<float>;

/// For angles up to a little over a quarter turn, as are the next.
EVOCASE_INLINE Lanes small_sine(const Lanes& angle) {
    const Lanes square = angle * angle;
    Lanes sum = 1.0F / 362880 - square * (1.0F / 39916800.0F);
    sum = 1.0F / 5040 - square * sum;
    sum = 1.0F / 120 - square * sum;
    sum = 1.0F / 6 - square * sum;
    return angle * (1.0F - square * sum);
}

EVOCASE_INLINE Lanes small_cosine(const Lanes& angle) {
    const Lanes square = angle * angle;
    Lanes sum = 1.0F / 3628800 - square * (1.0F / 479001600.0F);
    sum = 1.0F / 40320 - square * sum;
    sum = 1.0F / 720 - square * sum;
    sum = 1.0F / 24 - square * sum;
    sum = 0.5F - square * sum;
    return 1.0F - square * sum;
}

/// Brings an angle from within three half turns of zero to within one.
EVOCASE_INLINE Lanes wrapped(const Lanes& angle) {
    return angle - keep(angle > pi, 2 * pi) + keep(angle < -pi, 2 * pi);
}

/// For angles within three half turns of zero, as are the next.
EVOCASE_INLINE Lanes cosine(const Lanes& angle) {
    return small_sine(pi / 2 - abs(wrapped(angle)));
}

EVOCASE_INLINE Lanes sine(const Lanes& angle) {
    const Lanes near_zero = wrapped(angle);
    const Lanes size = abs(near_zero);
    return sign(near_zero) * small_sine(min(size, pi - size));
}
