#include "codecs/clusters.hpp"

#include <queue>

#include "codecs/nearest_colour.hpp"

namespace retrotex {
namespace {

struct Point {
  std::array<std::uint8_t, 3> channels;
  std::int64_t weight;
};

struct Moments {
  Cluster cluster;
  std::array<std::int64_t, 3> squares{};

  static Moments of(std::span<const Point> points) {
    Moments moments;
    for (const Point& point : points) {
      moments.cluster.weight += point.weight;
      for (int channel = 0; channel < 3; ++channel) {
        const std::int64_t weighted = point.weight * point.channels[channel];
        moments.cluster.sums[channel] += weighted;
        moments.squares[channel] += weighted * point.channels[channel];
      }
    }
    return moments;
  }

  Moments without(const Moments& part) const {
    Moments rest = *this;
    rest.cluster.weight -= part.cluster.weight;
    for (int channel = 0; channel < 3; ++channel) {
      rest.cluster.sums[channel] -= part.cluster.sums[channel];
      rest.squares[channel] -= part.squares[channel];
    }
    return rest;
  }
};

struct Box {
  std::span<Point> points;
  Moments moments;
  int widest_channel = 0;
  std::int64_t widest_error = 0;  ///< Squared, about the rounded mean. It is 0 only if the box holds one colour.

  Box(std::span<Point> box_points, const Moments& box_moments) : points(box_points), moments(box_moments) {
    const auto mean = channels_of(moments.cluster.mean());
    for (int channel = 0; channel < 3; ++channel) {
      const std::int64_t error = moments.squares[channel] - 2 * mean[channel] * moments.cluster.sums[channel] +
                                 mean[channel] * mean[channel] * moments.cluster.weight;
      if (error > widest_error) {
        widest_error = error;
        widest_channel = channel;
      }
    }
  }

  // No two boxes start at the same point, so there are no ties for a heap to break its own way.
  bool operator<(const Box& other) const {
    return widest_error != other.widest_error ? widest_error < other.widest_error : points.data() < other.points.data();
  }
};

// Unlike std::partition this has no branch on the values, which are as good as random.
std::size_t move_to_front(std::span<Point> points, int channel, std::int64_t at_most) {
  std::size_t front = 0;
  for (Point& point : points) {
    const bool belongs = point.channels[channel] <= at_most;
    std::swap(point, points[front]);
    front += belongs ? 1 : 0;
  }
  return front;
}

}  // namespace

WeightedColours split_into_clusters(const WeightedColours& points, std::size_t count) {
  if (points.size() == 0 || count == 0) return {};
  std::vector<Point> list(points.size());
  for (std::size_t index = 0; index < list.size(); ++index) {
    const Rgba colour = points.colours[index];
    list[index] = {{colour.red, colour.green, colour.blue}, points.weights[index]};
  }
  std::priority_queue<Box> boxes;
  boxes.emplace(list, Moments::of(list));
  while (boxes.size() < count && boxes.top().widest_error > 0) {
    const Box box = boxes.top();
    boxes.pop();
    const Cluster& whole = box.moments.cluster;
    const std::size_t low_count =
        move_to_front(box.points, box.widest_channel, whole.sums[box.widest_channel] / whole.weight);
    const Moments low = Moments::of(box.points.first(low_count));
    boxes.emplace(box.points.first(low_count), low);
    boxes.emplace(box.points.subspan(low_count), box.moments.without(low));
  }
  WeightedColours clusters;
  for (; !boxes.empty(); boxes.pop()) {
    const Cluster& cluster = boxes.top().moments.cluster;
    clusters.add(cluster.mean(), cluster.weight);
  }
  return clusters;
}

Assignment assign_to_nearest(const WeightedColours& points, std::span<const Rgba> entries) {
  Assignment assignment{std::vector<std::uint8_t>(points.size())};
  NearestColour(entries).find(points.colours, assignment.indices.data());
  for (std::size_t point = 0; point < points.size(); ++point) {
    const std::uint8_t index = assignment.indices[point];
    assignment.clusters[index].add(points.colours[point], points.weights[point]);
    assignment.squared_error += points.weights[point] * squared_distance(points.colours[point], entries[index]);
  }
  return assignment;
}

}  // namespace retrotex
