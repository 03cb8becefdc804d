#include "core/beats/bars.hpp"

#include <doctest/doctest.h>

#include "support/pulse.hpp"

using namespace agogic;

TEST_CASE("bars follow the accents, from an upbeat") {
  for (const int metre : {2, 3, 4}) {
    Beats beats = pulse(0, 1, 48);
    std::vector<float> accents(beats.size(), -1);
    for (std::size_t i = 1; i < accents.size(); i += metre) accents[i] = 2;
    count_bars(beats, accents);
    for (int i = 0; i < 48; ++i) CHECK(beats[i].position == (i + metre - 1) % metre + 1);
  }
}

TEST_CASE("beats without accents get no bars") {
  Beats beats = pulse(0, 1, 48);
  count_bars(beats, std::vector<float>(beats.size(), 1));
  CHECK(beats == pulse(0, 1, 48));
}
