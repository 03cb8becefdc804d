// The slow steps of the pipeline, each a plain value that a worker can run.
#pragma once

#include <string_view>

#include "core/beats/explanation.hpp"
#include "core/beats/kalman_training.hpp"
#include "core/grid/building.hpp"
#include "core/grid/pieces.hpp"
#include "core/learned/tracker.hpp"
#include "core/models/learning_curves.hpp"
#include "core/pipeline/outcome.hpp"
#include "core/project/project.hpp"
#include "core/timing/tempo.hpp"
#include "core/timing/timing.hpp"

namespace agogic {

/// Takes a job's kind and the job, encoded. Returns an error message, encoded, and if that is empty the
/// result.
std::string run_job(std::string_view request, const Progress& progress = ignore_progress);

enum class JobKind : std::uint8_t {
  kRead,
  kGroup,
  kTrack,
  kLevels,
  kAgents,
  kKalman,
  kRefit,
  kCheck,
  kAlign,
  kGrid,
  kCount,
  kTiming,
  kModels,
  kCurves,
  kSave,
};

using SharedSequence = std::shared_ptr<const Sequence>;

/// What later stages ask of a file's notes without reading them again.
struct Traits {
  Fingerprint fingerprint;
  ResultKey key = 0;  ///< A hash of the notes.
  bool quantised = false;
};

struct ReadJob {
  static constexpr JobKind kKind = JobKind::kRead;
  static constexpr const char* kActivity = "Reading files";
  struct Result {
    std::vector<Document> documents;
    std::vector<Traits> traits;  ///< For each document.
  };
  Input input;
  std::vector<ColumnChoice> choices;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct GroupJob {
  static constexpr JobKind kKind = JobKind::kGroup;
  static constexpr const char* kActivity = "Sorting performances into pieces";
  using Result = std::vector<Piece>;
  std::vector<Performance> performances;  ///< Their notes may be left out.
  std::vector<Fingerprint> fingerprints;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct TrackJob {
  static constexpr JobKind kKind = JobKind::kTrack;
  static constexpr const char* kActivity = "Tracking beats";
  using Result = Beats;
  SharedSequence sequence;
  TrackOptions options;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct LevelsJob {
  static constexpr JobKind kKind = JobKind::kLevels;
  static constexpr const char* kActivity = "Finding other metrical levels";
  using Result = LearnedTracking;
  SharedSequence sequence;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct AgentsJob {
  static constexpr JobKind kKind = JobKind::kAgents;
  static constexpr const char* kActivity = "Following the agents";
  using Result = AgentsExplanation;
  SharedSequence sequence;
  TrackOptions options;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct KalmanJob {
  static constexpr JobKind kKind = JobKind::kKalman;
  static constexpr const char* kActivity = "Computing the tempogram";
  using Result = KalmanExplanation;
  SharedSequence sequence;
  TrackOptions options;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct RefitJob {
  static constexpr JobKind kKind = JobKind::kRefit;
  static constexpr const char* kActivity = "Fitting the Kalman tracker";
  using Result = KalmanFit;
  std::vector<Performance> performances;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct CheckJob {
  static constexpr JobKind kKind = JobKind::kCheck;
  static constexpr const char* kActivity = "Checking performances";
  using Result = CheckRow;
  Performance performance;
  CheckOptions options;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct AlignJob {
  static constexpr JobKind kKind = JobKind::kAlign;
  static constexpr const char* kActivity = "Aligning performances";
  using Result = Alignment;
  SharedSequence reference;
  SharedSequence performance;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct GridJob {
  static constexpr JobKind kKind = JobKind::kGrid;
  static constexpr const char* kActivity = "Building the beat grid";
  struct Result {
    GridResult built;
    BeatGrid grid;  ///< `built.grid`, adjusted.
    TempoCurves tempo;
    std::optional<PhraseSuggestion> suggestion;
  };
  GridPlan plan;
  GridAdjustment adjustment;
  std::vector<Performance> members;
  std::vector<Alignment> alignments;  ///< For each member; empty where the plan needs none.
  std::vector<Beats> tracked;         ///< Likewise.
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct CountJob {
  static constexpr JobKind kKind = JobKind::kCount;
  static constexpr const char* kActivity = "Choosing the number of clusters";
  using Result = CountScore;
  BeatGrid grid;
  TimingOptions options;
  int clusters = 1;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct TimingJob {
  static constexpr JobKind kKind = JobKind::kTiming;
  static constexpr const char* kActivity = "Clustering phrases";
  using Result = Timing;
  BeatGrid grid;
  TimingOptions options;
  std::vector<CountScore> scores;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct ModelsJob {
  static constexpr JobKind kKind = JobKind::kModels;
  static constexpr const char* kActivity = "Comparing models";
  using Result = Comparison;
  ClusterChoices choices;
  ModelOptions options;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct CurvesJob {
  static constexpr JobKind kKind = JobKind::kCurves;
  static constexpr const char* kActivity = "Training the models on more and more data";
  using Result = LearningCurves;
  ClusterChoices choices;
  ModelOptions options;
  [[nodiscard]] Result run(const Progress& progress) const;
};

struct SaveJob {
  static constexpr JobKind kKind = JobKind::kSave;
  static constexpr const char* kActivity = "Writing the project file";
  using Result = std::string;
  Project project;
  [[nodiscard]] Result run(const Progress& progress) const;
};

}  // namespace agogic
