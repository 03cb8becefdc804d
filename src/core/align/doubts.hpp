// How far a carried beat can be trusted.
#pragma once

#include <algorithm>
#include <cmath>

namespace agogic {

/// What speaks against a carried beat.
struct Doubts {
  int written_notes = 0;            ///< On the beat in the reference.
  int linked_notes = 0;             ///< Of those.
  double spread_seconds = 0;        ///< Of the linked notes as performed.
  double missing_share_around = 0;  ///< Of the reference's notes nearby.
  double extra_share_around = 0;    ///< Of the performance's notes nearby.
  double kink = 0;                  ///< The change at the beat in the log ratio of the two tempi.
};

/// A logistic regression, fitted on asap/train, for the beat being more than 70 ms from the annotated one. It
/// is shifted so that a confidence of one half stands for a 15 % chance of that.
inline float confidence_from(const Doubts& doubts) {
  double log_odds = -4.5 + 14.4 * std::min(doubts.spread_seconds, 0.3) + 3.8 * doubts.missing_share_around +
                    2.65 * doubts.extra_share_around + 3.3 * std::min(std::abs(doubts.kink), 1.0);
  if (doubts.written_notes == 0) {
    log_odds += 3.05;
  } else {
    log_odds += 1.2 * (doubts.written_notes - doubts.linked_notes) / doubts.written_notes;
    log_odds += doubts.linked_notes == 0 ? 2.3 : doubts.linked_notes == 1 ? 1.25 : 0;
  }
  return static_cast<float>(1 / (1 + std::exp(log_odds)));
}

}  // namespace agogic
