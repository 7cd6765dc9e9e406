#pragma once

#include "convert/draft.hpp"
#include "convert/job.hpp"

namespace retrotex {

/// The TXI and the header float, as they travel from the input or the original to the output.
class Metadata {
 public:
  explicit Metadata(const Job& job);

  /// The TXI in force, which is empty if there is none.
  const Txi& txi() const { return txi_; }
  /// Whether the TXI is the original's, unedited.
  bool txi_is_originals() const { return txi_is_originals_; }
  bool forbids_mips() const { return txi_.number("mipmap") == 0.0; }

  /// Makes the TXI name the faces or frames of a draft, for an output that the game must cut as we do.
  void name_layout(const Draft& draft);
  /// Makes the TXI agree with the draft's levels.
  void name_levels(Job& job, const Draft& draft, PixelFormat format);
  /// The header float will be computed from the output.
  void forget_alpha_mean() { alpha_mean_.reset(); }
  /// For an output with no header float: moves one that encoding would not compute again into the TXI.
  void export_alpha_mean(Draft& draft);

  /// Fills in the output's `alpha_mean`, `embedded_txi` and `loose_txi`.
  void apply(const Job& job, TextureData& output) const;

 private:
  void import_alpha_mean();
  void model_on(const Job& job, const Txi& as_given);

  Txi txi_;
  bool has_txi_ = false;
  bool txi_is_originals_ = false;
  std::optional<float> alpha_mean_;
};

}  // namespace retrotex
