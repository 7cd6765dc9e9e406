#pragma once

#include <optional>

#include "convert/request.hpp"
#include "convert/subject.hpp"

namespace retrotex {

/// The TXI and the header float, as they travel from the input or the original to the output.
class TxiChoice {
 public:
  explicit TxiChoice(const Request& request);

  /// The TXI in force, which is empty if there is none.
  const Txi& txi() const { return txi_; }
  /// Whether the TXI is the original's, unedited.
  bool is_originals() const { return is_originals_; }
  bool forbids_mips() const { return txi_.number("mipmap") == 0.0; }

  /// Makes the TXI name the subject's faces or frames, where the game must cut the output as we do.
  void name_layout(const Subject& subject);
  /// Makes the TXI agree with the output's levels.
  void name_levels(OutputSpec& spec);
  /// The header float will be computed from the output.
  void forget_alpha_mean() { alpha_mean_.reset(); }

  /// Sets the output's TXIs and its header float.
  void fill_in(OutputSpec& spec) const;

 private:
  void import_alpha_mean();
  void follow_original(const Txi& as_given);
  Txi as_loose_file(const Txi& txi) const;
  /// For an output with no header float: one that encoding would not compute again goes into the TXI.
  void carry_alpha_mean(OutputSpec& spec) const;

  const Request& request_;
  Txi txi_;
  bool has_txi_ = false;
  bool is_originals_ = false;
  std::optional<float> alpha_mean_;
  Reason alpha_mean_reason_ = Reason::input;
};

}  // namespace retrotex
