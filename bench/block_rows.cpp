#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "codecs/blocks.hpp"
#include "harness.hpp"
#include "imaging/metrics.hpp"
#include "support/block_coders.hpp"

namespace retrotex::bench {
namespace {

using namespace testing;
using enum PixelFormat;

struct Peer {
  std::string_view name;
  Bytes (*encode)(PixelFormat, const Image&);
};

constexpr Peer stb{"stb_dxt", stb_blocks};
constexpr Peer squish{"libsquish", squish_blocks};

// A picture with no error counts as this, which is beyond any that has some.
constexpr double exact_db = 150;

// Cut to whole blocks, which stb_dxt needs. DXT1 takes every picture as opaque, and DXT5 only those with alpha, if any.
std::vector<Image> pictures_for(PixelFormat format, const PictureSets& sets) {
  std::vector<Image> every;
  std::vector<Image> with_alpha;
  for (const Image& whole : sets.game) {
    const Size size{whole.size().width / 4 * 4, whole.size().height / 4 * 4};
    if (size.area() == 0) continue;
    const Image picture = Image::copy_of(whole.view().cropped(0, 0, size));
    every.push_back(made_opaque(picture));
    if (picture != every.back()) with_alpha.push_back(picture);
  }
  return format == dxt5 && !with_alpha.empty() ? with_alpha : every;
}

struct PeerRun {
  Bytes blocks;
  double seconds = 0;
};

// libsquish takes most of the benchmark's time, so the rows share what a peer makes of each picture.
const PeerRun& run_of(const Peer& peer, PixelFormat format, const Image& picture) {
  static std::map<std::tuple<std::string_view, PixelFormat, std::uint32_t, std::size_t>, PeerRun> runs;
  const std::size_t hash = std::hash<std::string_view>()(picture.bytes().text());
  PeerRun& run = runs[{peer.name, format, picture.size().width, hash}];
  if (run.blocks.empty()) run.seconds = best_seconds([&] { run.blocks = peer.encode(format, picture); });
  return run;
}

PixelError error_of(PixelFormat format, const Image& picture, ByteSpan blocks) {
  return measure_error(picture.view(), our_texels(Encoding::of(format), blocks, picture.size()).view());
}

double rgb_db(const PixelError& error) {
  return error.psnr_rgb().value_or(exact_db);
}

struct Contest {
  Row row;
  double lead_db = 0;                                         // Pooled over the pictures.
  double least_lead_db = std::numeric_limits<double>::max();  // On any one picture.
  double alpha_lead_db = 0;
};

Contest encode_against(const Peer& peer, PixelFormat format, Quality quality, const PictureSets& sets) {
  const Encoding encoding = Encoding::of(format);
  Contest contest{{.peer = std::string(peer.name)}};
  PixelError our_total;
  PixelError peer_total;
  for (const Image& picture : pictures_for(format, sets)) {
    Bytes ours;
    const PeerRun& theirs = run_of(peer, format, picture);
    contest.row.timing +=
        {best_seconds([&] { ours = our_blocks(encoding, picture.view(), {quality}); }), theirs.seconds};
    contest.row.texels += picture.size().area();
    const PixelError our_error = error_of(format, picture, ours.span());
    const PixelError peer_error = error_of(format, picture, theirs.blocks.span());
    contest.least_lead_db = std::min(contest.least_lead_db, rgb_db(our_error) - rgb_db(peer_error));
    our_total += our_error;
    peer_total += peer_error;
  }
  contest.row.our_quality = rgb_db(our_total);
  contest.row.peer_quality = rgb_db(peer_total);
  contest.lead_db = rgb_db(our_total) - rgb_db(peer_total);
  // With no error on our side, no lead is left to win.
  contest.alpha_lead_db =
      our_total.psnr_alpha() ? *our_total.psnr_alpha() - peer_total.psnr_alpha().value_or(exact_db) : exact_db;
  return contest;
}

Row judged(Row row, std::string_view quality_target, bool quality_met, double ratio) {
  row.target = fmt::format("{}; {}x its speed", quality_target, ratio);
  row.met = quality_met && row.timing.ratio() >= ratio;
  return row;
}

Row dxt1_fast(const PictureSets& sets) {
  const Contest contest = encode_against(stb, dxt1, Quality::fast, sets);
  return judged(contest.row, "at most 0.1 dB below stb_dxt", contest.lead_db >= -0.1, target_ratio(33, 20));
}

Row dxt1_normal(const PictureSets& sets) {
  const Contest contest = encode_against(squish, dxt1, Quality::normal, sets);
  const std::string target =
      fmt::format("libsquish's PSNR, no picture 0.1 dB below it (worst {:+.2f})", contest.least_lead_db);
  return judged(contest.row, target, contest.lead_db >= 0 && contest.least_lead_db >= -0.1, target_ratio(200, 100));
}

Row dxt1_best(const PictureSets& sets) {
  const Contest contest = encode_against(squish, dxt1, Quality::best, sets);
  return judged(contest.row, "0.17 dB above libsquish", contest.lead_db >= 0.17, target_ratio(40, 20));
}

Row dxt5_normal(const PictureSets& sets) {
  const Contest contest = encode_against(squish, dxt5, Quality::normal, sets);
  const std::string alpha = contest.alpha_lead_db == exact_db ? "exact" : fmt::format("{:+.2f}", contest.alpha_lead_db);
  return judged(contest.row, fmt::format("libsquish's RGB PSNR, alpha 1 dB above it ({})", alpha),
                contest.lead_db >= 0 && contest.alpha_lead_db >= 1, target_ratio(110, 60));
}

double percent_exact(std::size_t differing, std::size_t texels) {
  return 100 - 100.0 * 16 * static_cast<double>(differing) / static_cast<double>(texels);
}

// The peer is our own encoder on the original pictures.
template <PixelFormat format>
Row recompress(const PictureSets& sets) {
  const Encoding encoding = Encoding::of(format);
  Row row{.peer = "retrotex on new pictures", .quality_unit = "% of blocks exact"};
  std::size_t differing = 0;
  for (const Image& picture : pictures_for(format, sets)) {
    const Image decoded = our_texels(encoding, run_of(squish, format, picture).blocks.span(), picture.size());
    Bytes again;
    row.timing +=
        race([&] { again = our_blocks(encoding, decoded.view()); }, [&] { our_blocks(encoding, picture.view()); });
    row.texels += picture.size().area();
    differing += differing_blocks(decoded.view(), our_texels(encoding, again.span(), picture.size()).view());
  }
  row.our_quality = percent_exact(differing, row.texels);
  return judged(row, "99.9% of libsquish's blocks come back exactly", *row.our_quality >= 99.9, 0.5);
}

template <PixelFormat format>
Row decode(const PictureSets& sets) {
  const Encoding encoding = format == dxt1 ? dxt1_with_holes() : Encoding::of(format);
  Row row{.peer = std::string(squish.name), .quality_unit = "% of blocks exact"};
  std::size_t differing = 0;
  for (const Image& picture : pictures_for(format, sets)) {
    const Bytes blocks = our_blocks(encoding, picture.view());
    Image ours(picture.size());
    Image theirs(picture.size());
    row.timing += race([&] { decode_blocks(encoding, blocks.span(), ours.edit()); },
                       [&] { squish_decode(format, blocks.span(), theirs.edit()); });
    row.texels += picture.size().area();
    differing += differing_blocks(ours.view(), theirs.view());
  }
  row.our_quality = percent_exact(differing, row.texels);
  return judged(row, "bit-exact with libsquish", differing == 0, target_ratio(7.5, 4));
}

const std::array block_registrations{
    Registration("dxt1 encode fast", dxt1_fast),       Registration("dxt1 encode normal", dxt1_normal),
    Registration("dxt1 encode best", dxt1_best),       Registration("dxt5 encode normal", dxt5_normal),
    Registration("dxt1 recompress", recompress<dxt1>), Registration("dxt5 recompress", recompress<dxt5>),
    Registration("dxt1 decode", decode<dxt1>),         Registration("dxt5 decode", decode<dxt5>)};

}  // namespace
}  // namespace retrotex::bench
