#include "core/grid/adjustment.hpp"

#include <doctest/doctest.h>

#include "core/base/error.hpp"
#include "support/pianist.hpp"

using namespace agogic;

namespace {

/// One row with a beat each second, from 0.
BeatGrid grid_in(int beats_per_bar, int count) {
  BeatGrid grid{{}, {GridRow{"a.mid", "a"}}};
  for (int column = 0; column < count; ++column) {
    grid.columns.push_back({1 + column / beats_per_bar, 1 + column % beats_per_bar});
    grid.rows[0].seconds.push_back(column);
    grid.rows[0].confidence.push_back(1);
  }
  return grid;
}

/// "1.1 1.2 2.1"
std::string numbering(const BeatGrid& grid) {
  std::string text;
  for (const auto& [bar, beat] : grid.columns)
    text += (text.empty() ? "" : " ") + std::to_string(bar) + "." + std::to_string(beat);
  return text;
}

}  // namespace

TEST_CASE("doubling uses an onset where there is one, and marks an interpolation as doubtful") {
  pianist::Take take;
  for (const double seconds : {0.0, 0.56, 1.0, 1.67, 2.0}) pianist::add_note(take, seconds, 60);
  BeatGrid grid = grid_in(2, 4);
  grid.rows[0].seconds[3] = kMissing;
  grid = adjust_grid(grid, {.doublings = 1}, std::vector{pianist::file_of("a.mid", take)});
  CHECK(numbering(grid) == "1.1 1.2 1.3 1.4 2.1 2.2 2.3");
  const GridRow& row = grid.rows[0];
  CHECK((row.seconds[1] == 0.56 && row.confidence[1] == 1));
  CHECK((row.seconds[3] == 1.5 && row.confidence[3] < kDoubtfulBelow));
  CHECK(is_missing(row.seconds[5]));
}

TEST_CASE("halving keeps bars of four and joins bars of three") {
  const BeatGrid four = adjust_grid(grid_in(4, 9), {.doublings = -1}, {});
  CHECK(numbering(four) == "1.1 1.2 2.1 2.2 3.1");
  CHECK(four.rows[0].seconds == std::vector<double>{0, 2, 4, 6, 8});
  const BeatGrid three = adjust_grid(grid_in(3, 9), {.doublings = -1}, {});
  CHECK(numbering(three) == "1.1 1.2 1.3 2.1 2.2");
  CHECK(three.rows[0].seconds == four.rows[0].seconds);
  CHECK(adjust_grid(grid_in(4, 9), {.shift_beats = 1, .doublings = -1}, {}).rows[0].seconds ==
        std::vector<double>{1, 3, 5, 7});
}

TEST_CASE("shifting moves the bar lines and no beat") {
  const BeatGrid later = adjust_grid(grid_in(3, 7), {.shift_beats = 1}, {});
  CHECK(numbering(later) == "0.3 1.1 1.2 1.3 2.1 2.2 2.3");
  CHECK(later.rows[0].seconds == grid_in(3, 7).rows[0].seconds);
  CHECK(numbering(adjust_grid(grid_in(3, 6), {.shift_beats = -1}, {})) == "0.2 0.3 1.1 1.2 1.3 2.1");
  CHECK(numbering(adjust_grid(grid_in(3, 7), {.shift_beats = 4}, {})) == numbering(later));
}

TEST_CASE("the grid can move to the off-beats, or be barred anew") {
  const BeatGrid off = adjust_grid(grid_in(2, 4), {.off_beat = true}, {});
  CHECK(numbering(off) == "1.1 1.2 2.1");
  CHECK(off.rows[0].seconds == std::vector{0.5, 1.5, 2.5});
  CHECK(numbering(adjust_grid(grid_in(4, 5), {.beats_per_bar = 3}, {})) == "1.1 1.2 1.3 2.1 2.2");
}

TEST_CASE("any adjustment of any small grid keeps a cell for each column") {
  for (const int count : {0, 1, 2, 5})
    for (const int shift : {-1'000'001, -1, 0, 7})
      for (const int doublings : {-3, 0, 3})
        for (const bool off_beat : {false, true}) {
          const BeatGrid grid = adjust_grid(grid_in(3, count), {off_beat, shift, doublings, count}, {});
          CHECK(grid.rows[0].seconds.size() == grid.columns.size());
        }
  CHECK_THROWS_AS(adjust_grid(grid_in(3, 6), {.doublings = 4}, {}), InputError);
}
