#pragma once

// These use only the arithmetic that IEEE 754 defines exactly, so their results are the same with every C library.
// They are good to about 1e-12.

namespace retrotex::portable {

/// `x` is positive.
double log(double x);

/// `base` is positive.
double pow(double base, double exponent);

/// The sine of pi * `x`.
double sin_pi(double x);

}  // namespace retrotex::portable
