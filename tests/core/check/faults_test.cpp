#include "core/check/faults.hpp"

#include <doctest/doctest.h>

#include "core/check/planting.hpp"
#include "core/simulate/simulate.hpp"
#include "support/corpus.hpp"
#include "support/pulse.hpp"

using namespace agogic;

namespace {

void check_planted_faults(const std::vector<Performance>& performances) {
  for (std::size_t i = 0; i < performances.size(); ++i) {
    INFO(performances[i].name);
    CHECK(find_faults(performances[i]).empty());
    for (const planting::Planted& planted : planting::plant_faults(performances[i], i))
      CHECK_MESSAGE(planting::is_found(planted), planted.name);
  }
}

std::string kinds(const std::vector<Fault>& faults) {
  std::string names;
  for (const Fault& fault : faults) names.append(name_of(fault.kind)).append(" ");
  return names;
}

}  // namespace

TEST_CASE("sound annotations pass, and every planted fault is found") {
  check_planted_faults(simulate({.performances = 4}).performances);
}

TEST_CASE("the same holds for real playing" * doctest::skip(corpus::absent())) {
  check_planted_faults(corpus::load("vienna4x22/Mozart_K331_1st-mov"));
}

TEST_CASE("an offset is reported with its size and direction") {
  Performance performance = simulate({.performances = 1, .noise = 0}).performances[0];
  for (Beat& beat : performance.annotated) beat.seconds -= 0.3;
  const std::vector<Fault> faults = find_faults(performance);
  REQUIRE(kinds(faults) == "offset ");
  CHECK(faults[0].message.starts_with("The beats are 300 ms ahead of the notes"));
}

TEST_CASE("another performance's beats are unrelated") {
  std::vector<Performance> two = simulate({.performances = 2, .rubato = 2, .noise = 3}).performances;
  two[0].annotated = two[1].annotated;
  CHECK(kinds(find_faults(two[0])).contains("unrelated"));
}

TEST_CASE("a hopeless annotation gives a short list") {
  CHECK(find_faults({.annotated = pulse(1, 0, 10'000)}).size() == 20);
  CHECK(kinds(find_faults({.annotated = pulse(1, 0.05, 10'000)})) == "impossible-tempo ");
  CHECK(kinds(find_faults({.annotated = pulse(1, 1, 1)})) == "too-few-beats ");
  CHECK(kinds(find_faults({.sequence = std::make_shared<Sequence>(), .annotated = pulse(1, 1, 9)})) ==
        "beats-past-end ");
}

TEST_CASE("unpaired and duplicate files are found among the others") {
  std::vector<Performance> all = simulate({.performances = 5}).performances;
  all[1].sequence = nullptr;
  all[2].annotated.clear();
  all[4].sequence = all[3].sequence;
  const auto faults = [&] {
    std::vector<Digest> digests(all.size());
    std::ranges::transform(all, digests.begin(), digest_of);
    return find_collection_faults(digests);
  };
  CHECK(faults()[0].empty());
  CHECK(kinds(faults()[1]) == "unpaired ");
  CHECK(kinds(faults()[2]) == "unpaired ");
  CHECK(kinds(faults()[3]) == "duplicate-file ");
  CHECK(faults()[4].at(0).message == "It has the same notes as " + all[3].name + ".");

  for (Performance& performance : all) performance.annotated.clear();
  CHECK(faults()[2].empty());
}
