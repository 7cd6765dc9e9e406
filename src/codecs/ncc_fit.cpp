#include "codecs/ncc_fit.hpp"

#include <cmath>
#include <optional>

// Fitting alternates between giving each colour to its nearest entry and solving for the table's 40 values by least
// squares. That ends in a local minimum, so several first guesses race: on a coarse summary of the colours at first,
// and the better ones on finer summaries.

namespace retrotex {
namespace {

using Axis = std::array<int, 3>;
constexpr Axis any_direction{};
constexpr Axis grey_axis{1, 1, 1};

bool is_grey(Rgba colour) {
  return colour.red == colour.green && colour.red == colour.blue;
}

std::optional<NccTable> exact_table(const WeightedColours& points) {
  NccTable table;
  if (points.size() <= table.i.size()) {
    const std::vector<Rgba> colours = split_into_clusters(points, table.i.size()).colours;
    for (std::size_t entry = 0; entry < colours.size(); ++entry) {
      std::copy_n(channels_of(colours[entry]).begin(), 3, table.i[entry].begin());
    }
    return table;
  }
  if (!std::all_of(points.colours.begin(), points.colours.end(), is_grey)) return std::nullopt;
  for (int entry = 0; entry < 16; ++entry) table.y[entry] = 16 * entry;
  for (int entry = 0; entry < 4; ++entry) {
    table.i[entry].fill(4 * entry);
    table.q[entry].fill(entry);
  }
  return table;
}

/// Makes a first guess one term at a time, each quantising what the terms before it left over.
class Residuals {
 public:
  explicit Residuals(const WeightedColours& points) : weights_(points.weights) {
    for (const Rgba colour : points.colours) values_.push_back(channels_of(colour));
  }

  /// Finds `count` clusters of `part_of(residual)`, and takes from each residual the mean of its cluster. Parts are
  /// handled as colours, with `zero` added.
  template <class PartOf>
  std::vector<Axis> take(std::size_t count, int zero, const PartOf& part_of) {
    WeightedColours parts{{}, weights_};
    for (const Axis& value : values_) {
      const Axis part = part_of(value);
      parts.colours.push_back(colour_from([&](int channel) { return part[channel] + zero; }));
    }
    const std::vector<Rgba> means = split_into_clusters(parts, count).colours;
    std::vector<Axis> terms(count);
    for (std::size_t term = 0; term < count; ++term) {
      terms[term] = channels_of(means[term % means.size()]);
      for (int& channel : terms[term]) channel -= zero;
    }
    const Assignment assignment = assign_to_nearest(parts, means);
    for (std::size_t point = 0; point < values_.size(); ++point) {
      for (int channel = 0; channel < 3; ++channel)
        values_[point][channel] -= terms[assignment.indices[point]][channel];
    }
    return terms;
  }

 private:
  std::vector<Axis> values_;
  std::vector<std::int64_t> weights_;
};

Axis projected(const Axis& value, const Axis& axis) {
  if (axis == any_direction) return value;
  const int along = value[0] * axis[0] + value[1] * axis[1] + value[2] * axis[2];
  const int length = axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2];
  return {axis[0] * along / length, axis[1] * along / length, axis[2] * along / length};
}

/// The directions in colour space along which I and Q start out.
struct Guess {
  Axis i, q;
};

// Pictures of few hues do best when I or Q refines the 16 greys of Y; colourful ones need two axes of hue.
constexpr auto guesses = std::to_array<Guess>({
    {any_direction, any_direction}, {any_direction, grey_axis},  {{1, 0, -1}, {1, -2, 1}},
    {{1, -1, 0}, {1, 1, -2}},       {{0, 1, -1}, {2, -1, -1}},   {grey_axis, any_direction},
    {{1, 0, -1}, any_direction},    {{1, -1, 0}, any_direction}, {{0, 1, -1}, any_direction},
    {{1, -2, 1}, any_direction},    {{1, 1, -2}, any_direction}, {{2, -1, -1}, any_direction},
    {grey_axis, grey_axis},         {{3, -1, -2}, {1, -5, 4}},   {{3, -2, -1}, {1, 4, -5}},
    {{1, -3, 2}, {5, -1, -4}},      {{1, 0, 0}, any_direction},  {{0, 1, 0}, any_direction},
    {{0, 0, 1}, any_direction},     {{1, 0, 0}, {0, 0, 1}},
});

struct Candidate {
  NccTable table;
  std::int64_t squared_error = 0;
};

std::vector<Candidate> first_guesses(const WeightedColours& points, std::size_t count) {
  const auto along = [](Axis axis) { return [axis](const Axis& value) { return projected(value, axis); }; };
  Residuals hues(points);
  const auto y = hues.take(16, 0, along(grey_axis));
  std::vector<Candidate> candidates;
  for (const Guess& guess : std::span(guesses).first(count)) {
    Residuals residuals = hues;
    const auto i = residuals.take(4, 128, along(guess.i));
    const auto q = residuals.take(4, 128, along(guess.q));
    NccTable& table = candidates.emplace_back().table;
    for (int entry = 0; entry < 16; ++entry) table.y[entry] = y[entry][0];
    for (int entry = 0; entry < 4; ++entry) {
      std::copy_n(i[entry].begin(), 3, table.i[entry].begin());
      std::copy_n(q[entry].begin(), 3, table.q[entry].begin());
    }
  }
  return candidates;
}

/// Least squares for a table, given each entry's cluster. A channel that the table clamps has no say.
class TableSolver {
 public:
  TableSolver(const NccTable& table, const Assignment& assignment) {
    for (int index = 0; index < 256; ++index) {
      const Cluster& cluster = assignment.clusters[index];
      if (cluster.weight == 0) continue;
      const int y = NccTable::y_of(index), i = NccTable::i_of(index), q = NccTable::q_of(index);
      for (int channel = 0; channel < 3; ++channel) {
        const double value = table.sum(index, channel);
        if (value < 0 || value > 255) continue;
        const auto weight = static_cast<double>(cluster.weight), sum = static_cast<double>(cluster.sums[channel]);
        yi_[y][i][channel] += weight;
        yq_[y][q][channel] += weight;
        iq_[i][q][channel] += weight;
        sums_.y[y] += sum;
        sums_.i[i][channel] += sum;
        sums_.q[q][channel] += sum;
        weights_.y[y] += weight;
        weights_.i[i][channel] += weight;
        weights_.q[q][channel] += weight;
      }
    }
  }

  /// One Gauss-Seidel sweep: each value in turn becomes the best for the others, passed through `finish`.
  template <class Finish>
  void sweep(NccTable& table, const Finish& finish) const {
    const auto settle = [&](double& value, double sum, double weight, double least) {
      value = finish(std::clamp(weight > 0 ? sum / weight : value, least, 255.0));
    };
    for (int channel = 0; channel < 3; ++channel) {
      for (int i = 0; i < 4; ++i) {
        double sum = sums_.i[i][channel];
        for (int y = 0; y < 16; ++y) sum -= yi_[y][i][channel] * table.y[y];
        for (int q = 0; q < 4; ++q) sum -= iq_[i][q][channel] * table.q[q][channel];
        settle(table.i[i][channel], sum, weights_.i[i][channel], -256);
      }
      for (int q = 0; q < 4; ++q) {
        double sum = sums_.q[q][channel];
        for (int y = 0; y < 16; ++y) sum -= yq_[y][q][channel] * table.y[y];
        for (int i = 0; i < 4; ++i) sum -= iq_[i][q][channel] * table.i[i][channel];
        settle(table.q[q][channel], sum, weights_.q[q][channel], -256);
      }
    }
    for (int y = 0; y < 16; ++y) {
      double sum = sums_.y[y];
      for (int channel = 0; channel < 3; ++channel) {
        for (int entry = 0; entry < 4; ++entry) {
          sum -= yi_[y][entry][channel] * table.i[entry][channel] + yq_[y][entry][channel] * table.q[entry][channel];
        }
      }
      settle(table.y[y], sum, weights_.y[y], 0);
    }
  }

 private:
  NccTable sums_, weights_;                        // Of the texels that use each value.
  std::array<NccTable::Offsets, 16> yi_{}, yq_{};  // Weights of the texels that use each pair of values.
  std::array<NccTable::Offsets, 4> iq_{};
};

/// Goes as far again from `solved` as it came from `before`, which saves many rounds.
NccTable overshot(const NccTable& before, NccTable solved) {
  const auto extend = [](double from, double& to) { to += to - from; };
  for (int entry = 0; entry < 16; ++entry) extend(before.y[entry], solved.y[entry]);
  for (int entry = 0; entry < 4; ++entry) {
    for (int channel = 0; channel < 3; ++channel) {
      extend(before.i[entry][channel], solved.i[entry][channel]);
      extend(before.q[entry][channel], solved.q[entry][channel]);
    }
  }
  return solved;
}

void improve(Candidate& candidate, const WeightedColours& points, int rounds) {
  for (int rounds_left = rounds; rounds_left > 0; --rounds_left) {
    const Assignment assignment = assign_to_nearest(points, colours_of(candidate.table));
    const TableSolver solver(candidate.table, assignment);
    NccTable solved = candidate.table;
    for (int sweep = 0; sweep < 2; ++sweep) solver.sweep(solved, [](double value) { return value; });
    if (rounds_left == 1) {
      for (int sweep = 0; sweep < 2; ++sweep)
        solver.sweep(solved, [](double value) { return std::floor(value + 0.5); });
    }
    candidate = {rounds_left > 2 ? overshot(candidate.table, solved) : solved, assignment.squared_error};
  }
}

/// The best `candidates` so far run `rounds` more on a summary of at most `colours`.
struct Heat {
  std::size_t candidates, colours;
  int rounds;
};

constexpr std::array<std::array<Heat, 3>, 3> heats_by_quality{{
    {{{3, 256, 12}, {1, 1024, 16}, {1, 4096, 3}}},
    {{{guesses.size(), 384, 14}, {3, 1024, 30}, {1, 32768, 10}}},
    {{{guesses.size(), 1024, 80}, {6, 4096, 80}, {2, 32768, 24}}},
}};

}  // namespace

NccTable fit_ncc_table(const WeightedColours& points, Quality quality) {
  if (const auto table = exact_table(points)) return *table;
  std::vector<Candidate> candidates;
  for (const Heat& heat : heats_by_quality.at(static_cast<std::size_t>(quality))) {
    const WeightedColours summary = points.size() <= heat.colours ? points : split_into_clusters(points, heat.colours);
    if (candidates.empty()) candidates = first_guesses(summary, heat.candidates);
    candidates.resize(heat.candidates);
    for (Candidate& candidate : candidates) improve(candidate, summary, heat.rounds);
    std::stable_sort(candidates.begin(), candidates.end(), [](const Candidate& one, const Candidate& other) {
      return one.squared_error < other.squared_error;
    });
  }
  return candidates.front().table;
}

}  // namespace retrotex
