#include "harness.hpp"

#include <algorithm>
#include <ctime>
#include <limits>
#include <nlohmann/json.hpp>

#include "core/simd_level.hpp"

namespace retrotex::bench {
namespace {

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

// Quick work is repeated, so that a turn outlasts the clock's own cost and an interruption cannot spoil all of it.
double best_seconds_in_one_turn(const std::function<void()>& work) {
  constexpr double turn_seconds = 0.01;
  double best = std::numeric_limits<double>::infinity();
  const double turn_start = thread_seconds();
  for (double start = turn_start; start - turn_start < turn_seconds;) {
    work();
    const double end = thread_seconds();
    best = std::min(best, end - start);
    start = end;
  }
  return best;
}

// Three rounds, or fewer of work that is long enough to even out the noise by itself.
void in_rounds(const std::function<void()>& round) {
  constexpr double enough_seconds = 0.2;
  const double start = thread_seconds();
  for (int count = 0; count < 3 && thread_seconds() - start < enough_seconds; ++count) round();
}

std::vector<Benchmark>& registry() {
  static std::vector<Benchmark> benchmarks;
  return benchmarks;
}

nlohmann::ordered_json number_or_null(std::optional<double> number) {
  return number ? nlohmann::ordered_json(*number) : nlohmann::ordered_json();
}

}  // namespace

Timing& Timing::operator+=(const Timing& other) {
  our_seconds += other.our_seconds;
  peer_seconds += other.peer_seconds;
  return *this;
}

Timing race(const std::function<void()>& ours, const std::function<void()>& peer) {
  Timing best{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  in_rounds([&] {
    best.our_seconds = std::min(best.our_seconds, best_seconds_in_one_turn(ours));
    best.peer_seconds = std::min(best.peer_seconds, best_seconds_in_one_turn(peer));
  });
  return best;
}

double best_seconds(const std::function<void()>& work) {
  double best = std::numeric_limits<double>::infinity();
  in_rounds([&] { best = std::min(best, best_seconds_in_one_turn(work)); });
  return best;
}

double target_ratio(double with_avx512, double otherwise) {
  return simd_level() == SimdLevel::avx512 ? with_avx512 : otherwise;
}

Registration::Registration(std::string path, std::function<Row(const PictureSets&)> measure) {
  registry().push_back({std::move(path), std::move(measure)});
}

const std::vector<Benchmark>& registered_benchmarks() {
  return registry();
}

std::string to_json(const std::string& path, const Row& row) {
  const double megapixels = static_cast<double>(row.texels) / 1e6;
  return nlohmann::ordered_json{{"path", path},
                                {"ours", megapixels / row.timing.our_seconds},
                                {"peer_name", row.peer},
                                {"peer", megapixels / row.timing.peer_seconds},
                                {"unit", "Mpixel/s"},
                                {"ratio", row.timing.ratio()},
                                {"our_quality", number_or_null(row.our_quality)},
                                {"peer_quality", number_or_null(row.peer_quality)},
                                {"quality_unit", row.quality_unit},
                                {"target", row.target},
                                {"met", row.met}}
      .dump();
}

}  // namespace retrotex::bench
