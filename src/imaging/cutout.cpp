#include "imaging/cutout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/bands.hpp"
#include "imaging/filter.hpp"

namespace retrotex {
namespace {

// Texels are ranked by alpha, and those of equal alpha by an ordered pattern, which is the same upside down.
constexpr int ranks_per_alpha = 16;

int rank_of(Rgba texel, std::uint32_t x, std::uint32_t y, Size size) {
  constexpr std::array<std::uint8_t, ranks_per_alpha> pattern{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  return texel.alpha * ranks_per_alpha + pattern[std::min(y, size.height - 1 - y) % 4 * 4 + x % 4];
}

// For each rank, how many texels have that rank or a higher one.
std::vector<std::uint32_t> count_from_each_rank(ImageView texels) {
  std::vector<std::uint32_t> counts(256 * ranks_per_alpha + 1);
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    for (std::uint32_t x = 0; x < texels.size.width; ++x) ++counts[rank_of(texels.row(y)[x], x, y, texels.size)];
  }
  std::partial_sum(counts.rbegin(), counts.rend(), counts.rbegin());
  return counts;
}

// A cut between two alphas keeps edges smooth. Only where that misses badly, as in a fine grille whose texels have all
// become alike, does the cut fall among texels of one alpha.
int lowest_solid_rank(ImageView texels, double share) {
  const std::vector<std::uint32_t> counts = count_from_each_rank(texels);
  const auto area = static_cast<double>(texels.size.area());
  const auto miss = [&](int rank) { return std::abs(counts[rank] - share * area); };
  const auto best_cut = [&](int step) {
    constexpr int unchanged = least_solid_alpha * ranks_per_alpha;
    const auto cost = [&](int rank) { return std::pair(miss(rank), std::abs(rank - unchanged)); };
    int best = unchanged;
    for (int rank = ranks_per_alpha; rank < std::ssize(counts); rank += step)
      best = cost(rank) < cost(best) ? rank : best;
    return best;
  };
  const int between_alphas = best_cut(ranks_per_alpha);
  return miss(between_alphas) <= 0.5 + std::min(share, 1 - share) * area / 8 ? between_alphas : best_cut(1);
}

Rgba with_colour_of_neighbours(Rgba texel, ImageView solid, std::uint32_t x, std::uint32_t y) {
  int red = 0, green = 0, blue = 0, weight = 0;
  for (std::uint32_t row = std::max(y, 1U) - 1; row < std::min(y + 2, solid.size.height); ++row) {
    for (std::uint32_t column = std::max(x, 1U) - 1; column < std::min(x + 2, solid.size.width); ++column) {
      const Rgba neighbour = solid.row(row)[column];
      if (neighbour.alpha == 0) continue;
      red += neighbour.red * neighbour.alpha;
      green += neighbour.green * neighbour.alpha;
      blue += neighbour.blue * neighbour.alpha;
      weight += neighbour.alpha;
    }
  }
  const auto mean = [weight](int sum) { return static_cast<std::uint8_t>((sum + weight / 2) / weight); };
  return weight == 0 ? texel : Rgba{mean(red), mean(green), mean(blue), texel.alpha};
}

}  // namespace

double solid_share(ImageView texels) {
  std::size_t solid = 0;
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    solid += std::count_if(texels.row(y), texels.row(y) + texels.size.width,
                           [](Rgba texel) { return texel.alpha >= least_solid_alpha; });
  }
  return static_cast<double>(solid) / static_cast<double>(texels.size.area());
}

void restore_solid_share(MutableImageView texels, double share) {
  const int cut = lowest_solid_rank(texels, share);
  const int cut_alpha = cut / ranks_per_alpha;
  // Two straight lines, which meet at the cut and change nothing if that is at 128.
  std::vector<std::uint8_t> alphas(256 * ranks_per_alpha);
  for (int rank = 0; rank < std::ssize(alphas); ++rank) {
    const int alpha = rank / ranks_per_alpha;
    alphas[rank] = rank < cut ? std::min(alpha * least_solid_alpha / cut_alpha, least_solid_alpha - 1)
                              : 255 - (255 - alpha) * (255 - least_solid_alpha) / std::max(1, 255 - cut_alpha);
  }
  for (std::uint32_t y = 0; y < texels.size.height; ++y) {
    Rgba* const row = texels.row(y);
    for (std::uint32_t x = 0; x < texels.size.width; ++x) row[x].alpha = alphas[rank_of(row[x], x, y, texels.size)];
  }
}

void take_solid_colours(ImageView solid, MutableImageView texels, const Executor& executor) {
  for_each_band(executor, texels.size, 1 << 16, [&](std::uint32_t first_row, std::uint32_t rows) {
    for (std::uint32_t y = first_row; y < first_row + rows; ++y) {
      for (std::uint32_t x = 0; x < texels.size.width; ++x) {
        const Rgba from = solid.row(y)[x];
        Rgba& texel = texels.row(y)[x];
        texel = from.alpha > 0 ? Rgba{from.red, from.green, from.blue, texel.alpha}
                               : with_colour_of_neighbours(texel, solid, x, y);
      }
    }
  });
}

}  // namespace retrotex
