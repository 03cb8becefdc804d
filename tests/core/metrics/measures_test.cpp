#include "core/metrics/measures.hpp"

#include <cmath>
#include <string>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "cli/disk.hpp"
#include "core/check/summary.hpp"
#include "support/pulse.hpp"

using namespace agogic;

namespace {

Beats in_threes(const std::vector<double>& times) {
  Beats beats;
  for (const double seconds : times) beats.push_back({seconds, static_cast<int>(beats.size() % 3) + 1});
  return beats;
}

}  // namespace

TEST_CASE("the measures equal mir_eval's on the recorded cases") {
  const auto cases =
      nlohmann::json::parse(load_file(AGOGIC_TESTS_DIR "/core/metrics/mir_eval_cases.json").bytes);
  REQUIRE(cases.size() > 20);
  for (const auto& recorded : cases) {
    const Measures measures = measure(in_threes(recorded["reference"]), in_threes(recorded["estimate"]),
                                      {.trim_seconds = recorded["trim_seconds"]});
    for (int i = 0; i < kMeasureKindCount; ++i) {
      const auto kind = static_cast<MeasureKind>(i);
      const std::string name(name_of(kind));
      INFO(recorded["name"].get<std::string>(), ": ", name);
      CHECK(std::abs(value_of(measures, kind) - recorded[name].get<double>()) < 1e-6);
    }
  }
}

TEST_CASE("fewer than two beats leave every measure undefined") {
  const Beats many = pulse(1, 0.5, 20);
  for (const Beats& few : {Beats{}, Beats{{1, 1}}}) {
    for (const Measures& measures :
         {measure(many, few), measure(few, many), measure(many, many, {.trim_seconds = 10.5})}) {
      for (int i = 0; i < kMeasureKindCount; ++i)
        CHECK(is_missing(value_of(measures, static_cast<MeasureKind>(i))));
      CHECK(measures.level == Level::kUndefined);
    }
  }
}

TEST_CASE("downbeat F is undefined without downbeats") {
  const Measures measures = measure(pulse(1, 0.5, 20), in_threes(times_of(pulse(1, 0.5, 20))));
  CHECK(measures.f_measure == 1);
  CHECK(is_missing(measures.downbeat_f));
}

TEST_CASE("beats that all coincide give no level and no P-score") {
  const Measures measures = measure(pulse(1, 0, 5), pulse(1, 0, 5));
  CHECK(measures.level == Level::kOther);
  CHECK(is_missing(measures.p_score));
  CHECK(is_missing(measures.information_gain));
}

TEST_CASE("the metrical level is named") {
  const auto level = [](double first, double period) {
    return name_of(measure(pulse(0, 0.6, 60), pulse(first, period, static_cast<int>(35 / period))).level);
  };
  CHECK(level(0, 0.6) == "same");
  CHECK(level(0.3, 0.6) == "off-beat");
  CHECK(level(0, 0.3) == "double");
  CHECK(level(0.6, 1.2) == "half");
  CHECK(level(0, 0.2) == "triple");
  CHECK(level(0, 1.8) == "third");
  CHECK(level(0, 0.45) == "other");
}
