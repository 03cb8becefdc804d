// What is being played: the selected performance's notes, with clicks on its beats.
#pragma once

#include "app/state/results.hpp"
#include "app/state/viewing.hpp"
#include "core/timing/warp.hpp"

namespace agogic::app {

/// From the start to the end of a performance's last note or beat.
Range extent_of(const Performance& performance);

class Listening {
 public:
  /// Each starts the sound at the next `follow` that knows the selected performance's beats.
  void play_from(double seconds);
  /// `warp` gives the passage other timing than it was played with.
  void play_passage(Range seconds, std::optional<Warp> warp = {});

  /// Moves the cursor, and the playhead if there is one.
  void seek(Viewing& viewing, double seconds);

  /// Leaves the cursor where the playhead was.
  void stop(Viewing& viewing);

  /// Goes on in another performance.
  void carry_over(const Warp& warp);

  /// Starts what was asked for, and starts again in place if the clicks, the speed or the loop have changed.
  void follow(const Results& results, const Viewing& viewing);

  [[nodiscard]] bool playing() const { return start_seconds_ || sounding_; }
  /// kMissing when nothing sounds.
  [[nodiscard]] double playhead() const;

  /// The time of the last tap since playing began. While the user taps, the clicks stay as they were.
  std::optional<double> last_tap_seconds;

 private:
  std::optional<double> start_seconds_;  ///< Set while a start is waited for.
  std::optional<Range> passage_;
  std::optional<Warp> warp_;
  bool sounding_ = false;
  ResultKey sound_key_ = 0;
};

}  // namespace agogic::app
