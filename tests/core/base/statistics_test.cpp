#include "core/base/statistics.hpp"

#include <doctest/doctest.h>

#include "core/base/grid.hpp"
#include "core/base/random.hpp"

using namespace agogic;

TEST_CASE("statistics of a small sample, by hand") {
  const std::vector<double> values{4, 1, 7, 2};
  CHECK(mean(values) == 3.5);
  CHECK(standard_deviation(values) == doctest::Approx(std::sqrt(7.0)));
  CHECK(median(values) == 3);
  CHECK(quantile(values, 1) == 7);
  CHECK(differences(values) == std::vector<double>{-3, 6, -5});
}

TEST_CASE("statistics of too few values are missing") {
  CHECK(is_missing(mean({})));
  CHECK(is_missing(median({})));
  CHECK(is_missing(standard_deviation(std::vector{1.0})));
}

TEST_CASE("Random gives SplitMix64's published first value for seed 0") {
  CHECK(Random(0).next() == 0xe220a8397b1dcdaf);
  CHECK(Random(0, {1}).next() != Random(0, {2}).next());
}
