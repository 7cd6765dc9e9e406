#include "imaging/portable_math.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace retrotex::portable {

// With x = m * 2^e and s = (m - 1) / (m + 1), log m = 2 (s + s^3 / 3 + s^5 / 5 + ...).
double log(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  const double s = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int odd = 25; odd > 0; odd -= 2) sum = sum * s * s + 1.0 / odd;
  return 2 * s * sum + exponent * std::numbers::ln2;
}

// e^x = 2^n * e^r, where r is small enough for Taylor's series.
double pow(double base, double exponent) {
  const double x = std::clamp(exponent * log(base), -700.0, 700.0);
  const double twos = std::round(x / std::numbers::ln2);
  const double rest = x - twos * std::numbers::ln2;
  double sum = 1;
  for (int term = 12; term > 0; --term) sum = 1 + sum * (rest / term);
  return std::ldexp(sum, static_cast<int>(twos));
}

double sin_pi(double x) {
  const double half_turns = std::round(x);
  const double angle = (x - half_turns) * std::numbers::pi;
  double sum = 1;
  for (int odd = 17; odd > 1; odd -= 2) sum = 1 - sum * (angle * angle / (odd * (odd - 1)));
  return static_cast<long long>(half_turns) % 2 == 0 ? angle * sum : -angle * sum;
}

}  // namespace retrotex::portable
