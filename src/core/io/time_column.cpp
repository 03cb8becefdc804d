#include "core/io/time_column.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/base/error.hpp"
#include "core/base/statistics.hpp"
#include "core/io/limits.hpp"
#include "core/io/text.hpp"

namespace agogic::io {
namespace {

/// Typical intervals outside these are no beats in seconds: 6 and 1200 bpm, past even a slow piece's bars.
constexpr double kLongestIntervalSeconds = 10;
constexpr double kShortestIntervalSeconds = 0.05;

/// A beat may be misplaced by this many typical intervals, and one in this many may be.
constexpr double kMisplacedIntervals = 2.5;
constexpr std::size_t kMisplacedOneIn = 20;

/// `Line 7: "0.5"`, with the column's name if there are several.
std::string cite(const Table& table, std::size_t column, std::size_t row) {
  const std::string where =
      table.columns.size() > 1 && table.has_header ? ", column " + quoted_text(table.title(column)) : "";
  return table.place(table.rows[row]) + where + ": " + quoted_text(table.rows[row][column].text);
}

TimeColumn read_values(const Table& table, std::size_t column, double units_per_second) {
  TimeColumn times{column};
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const Cell& cell = table.rows[row][column];
    if (cell.is_text()) {
      times.doubt = {cite(table, column, row) + " is not a number. Correct or empty that cell.",
                     ProblemKind::kRefused};
      return times;
    }
    if (cell.empty()) continue;
    times.seconds.push_back(cell.text.ends_with('s') ? cell.number : cell.number / units_per_second);
    times.rows.push_back(static_cast<int>(row));
  }
  if (times.seconds.empty())
    times.doubt = {"Column " + quoted_text(table.title(column)) + " is empty.", ProblemKind::kRefused};
  return times;
}

/// What values that do not rise are likely to be.
TimeUnit unit_of_level_values(const std::vector<double>& values) {
  return median(values) > kLongestIntervalSeconds ? TimeUnit::kBpm : TimeUnit::kIntervals;
}

std::optional<Doubt> doubt_order(const Table& table, const TimeColumn& times) {
  const std::vector<double>& seconds = times.seconds;
  const auto first = std::ranges::adjacent_find(seconds, std::greater_equal{});
  if (first == seconds.end()) return std::nullopt;
  const double interval = median(differences(seconds));
  std::size_t misplaced = 0;
  std::size_t rises = 0;
  std::optional<std::size_t> far_back;
  double latest = seconds[0];
  for (std::size_t i = 1; i < seconds.size(); ++i) {
    misplaced += seconds[i] < latest;
    rises += seconds[i] > seconds[i - 1];
    const bool restart = seconds[i] <= seconds[0] && i > 1;
    if (!far_back && (restart || latest - seconds[i] > kMisplacedIntervals * interval)) far_back = i;
    latest = std::max(latest, seconds[i]);
  }
  const std::size_t at = far_back.value_or(first - seconds.begin() + 1);
  const std::string fault =
      cite(table, times.column, times.rows[at]) + " is not later than the beat before it";
  if (!far_back && interval > 0 && misplaced <= std::max<std::size_t>(1, seconds.size() / kMisplacedOneIn))
    return Doubt{fault + ". It is kept as it stands.", ProblemKind::kWarning};
  if (4 * rises >= 3 * (seconds.size() - 1))
    return Doubt{fault +
                 ": the times restart or jump back. Correct it, or keep one performance to a column."};
  return Doubt{fault + ", so these may be tempi, intervals or loudness instead of times.",
               ProblemKind::kAmbiguous, unit_of_level_values(seconds)};
}

std::optional<Doubt> doubt_scale(const Table& table, const TimeColumn& times) {
  const double interval = median(differences(times.seconds));
  if (!(interval > kLongestIntervalSeconds) && !(interval < kShortestIntervalSeconds)) return std::nullopt;
  const std::string fault = cite(table, times.column, times.rows[1]);
  if (interval < kShortestIntervalSeconds)
    return Doubt{fault + " and the other values are too close together to be beats in seconds."};
  const bool likely_milliseconds = interval > 100 && interval < 4000;
  return Doubt{
      fault +
          " and the other values are too far apart to be beats in seconds. They may be milliseconds, "
          "or frames without a sample rate.",
      ProblemKind::kAmbiguous, likely_milliseconds ? TimeUnit::kMilliseconds : TimeUnit::kFrames};
}

std::optional<Doubt> doubt_range(const Table& table, const TimeColumn& times) {
  const auto [lowest, highest] = std::ranges::minmax_element(times.seconds);
  const auto fault = [&](auto time) {
    return cite(table, times.column,
                times.rows[std::min<std::size_t>(time - times.seconds.begin(), times.rows.size() - 1)]);
  };
  if (*lowest < -kLongestIntervalSeconds)
    return Doubt{fault(lowest) + " is far below zero, so these may be loudness instead of times."};
  try {
    limits::check_duration(*highest);
  } catch (const InputError& error) {
    return Doubt{fault(highest) + " is too late. " + error.what(), ProblemKind::kRefused};
  }
  return std::nullopt;
}

std::optional<Doubt> doubt_name(const Table& table, const TimeColumn& times) {
  const auto doubt = [&](const char* what, TimeUnit unit) {
    return Doubt{cite(table, times.column, times.rows[0]) + " stands under " +
                     quoted_text(table.title(times.column)) + ", so the column holds " + what + ".",
                 ProblemKind::kAmbiguous, unit};
  };
  // Over a lone column, "Tempo di valse" is a title.
  if (table.columns.size() == 1 && words_of(table.columns[0].name).size() >= 3) return std::nullopt;
  switch (table.columns[times.column].role) {
    case Role::kFrames:
      return doubt("frames without a sample rate", TimeUnit::kFrames);
    case Role::kTempo:
      return doubt("tempi instead of times", TimeUnit::kBpm);
    case Role::kInterval:
      return doubt("intervals instead of times", TimeUnit::kIntervals);
    case Role::kLoudness:
      return doubt("loudness instead of times", TimeUnit::kSeconds);
    default:
      return std::nullopt;
  }
}

void check_order_and_range(const Table& table, TimeColumn& times) {
  times.doubt = doubt_order(table, times);
  if (!times.usable()) return;
  if (auto doubt = doubt_range(table, times)) times.doubt = std::move(doubt);
}

/// Each value gives the time to the next beat, so a gap would shift all that follow.
void accumulate(const Table& table, TimeColumn& times, TimeUnit unit) {
  std::vector<double> seconds{0};
  for (std::size_t i = 0; i < times.seconds.size(); ++i) {
    const double value = times.seconds[i];
    if (value <= 0 || (i > 0 && times.rows[i] != times.rows[i - 1] + 1)) {
      times.doubt = {cite(table, times.column, times.rows[i]) +
                     " is not above zero, or follows an empty cell, so the later beats have no times."};
      return;
    }
    seconds.push_back(seconds.back() + (unit == TimeUnit::kBpm ? 60 / value : value));
  }
  times.seconds = std::move(seconds);
  times.doubt = doubt_range(table, times);
  times.rows.push_back(times.rows.back() + 1);
}

std::vector<TimeColumn> split_at_restarts(const TimeColumn& times) {
  std::vector<TimeColumn> parts;
  for (std::size_t i = 0; i < times.seconds.size(); ++i) {
    const bool restarts =
        i > 0 && times.seconds[i] < std::midpoint(parts.back().seconds[0], times.seconds[i - 1]);
    if (i == 0 || restarts) parts.push_back({times.column});
    parts.back().seconds.push_back(times.seconds[i]);
    parts.back().rows.push_back(times.rows[i]);
  }
  return parts;
}

}  // namespace

TimeColumn read_times(const Table& table, std::size_t column) {
  const Role role = table.columns[column].role;
  TimeColumn times = read_values(table, column, role == Role::kMilliseconds ? 1000 : 1);
  if (!times.doubt) times.doubt = doubt_name(table, times);
  if (times.doubt) return times;
  check_order_and_range(table, times);
  const bool in_order = times.usable() || times.doubt->kind == ProblemKind::kRefused;
  if (in_order && role != Role::kSeconds && role != Role::kMilliseconds)
    if (auto doubt = doubt_scale(table, times)) times.doubt = std::move(doubt);
  return times;
}

std::vector<TimeColumn> read_times_as(const Table& table, std::size_t column, const ColumnChoice& choice) {
  const bool frames = choice.unit == TimeUnit::kFrames;
  if (frames && !(choice.sample_rate >= 1e-3))
    return {{column, {}, {}, Doubt{"The sample rate must be above zero."}}};
  TimeColumn times = read_values(table, column,
                                 frames                                   ? choice.sample_rate
                                 : choice.unit == TimeUnit::kMilliseconds ? 1000
                                                                          : 1);
  if (times.doubt) return {times};
  if (choice.unit == TimeUnit::kBpm || choice.unit == TimeUnit::kIntervals) {
    accumulate(table, times, choice.unit);
    return {times};
  }
  check_order_and_range(table, times);
  if (times.usable()) return {times};
  std::vector<TimeColumn> parts = split_at_restarts(times);
  for (TimeColumn& part : parts) check_order_and_range(table, part);
  const auto is_performance = [](const TimeColumn& part) {
    return part.usable() && part.seconds.size() >= 3;
  };
  return std::ranges::all_of(parts, is_performance) ? parts : std::vector{times};
}

}  // namespace agogic::io
