#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "retrotex/image.hpp"

// A file adds a row to the benchmark with a line at namespace scope:
//
//   const Registration dxt1_fast("dxt1 fast", measure_dxt1_fast);

namespace retrotex::bench {

struct PictureSets {
  std::vector<Image> game;   ///< For the block formats.
  std::vector<Image> crops;  ///< For the 3dfx formats.
};

/// The CPU time of one run of each.
struct Timing {
  double our_seconds = 0;
  double peer_seconds = 0;

  /// How many times faster than the peer we are.
  double ratio() const { return peer_seconds / our_seconds; }
  Timing& operator+=(const Timing& other);
};

/// Runs the two by turns on this thread, and keeps the best time of each.
Timing race(const std::function<void()>& ours, const std::function<void()>& peer);

/// The same for work that has no peer.
double best_seconds(const std::function<void()>& work);

/// The speed target that applies to the instruction set in use.
double target_ratio(double with_avx512, double otherwise);

struct Row {
  std::string peer;
  std::size_t texels = 0;  ///< That `timing` covers.
  Timing timing;
  std::optional<double> our_quality;
  std::optional<double> peer_quality;
  std::string quality_unit = "dB";
  std::string target;  ///< In words. Empty where there is none.
  bool met = false;
};

struct Benchmark {
  std::string path;
  std::function<Row(const PictureSets&)> measure;
};

struct Registration {
  Registration(std::string path, std::function<Row(const PictureSets&)> measure);
};

const std::vector<Benchmark>& registered_benchmarks();

/// One line, with speeds in Mpixel/s.
std::string to_json(const std::string& path, const Row& row);

}  // namespace retrotex::bench
