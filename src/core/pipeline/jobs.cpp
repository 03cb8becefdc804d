#include "core/pipeline/jobs.hpp"

#include "core/align/score.hpp"
#include "core/base/error.hpp"
#include "core/pipeline/board.hpp"
#include "core/project/project_file.hpp"

namespace agogic {
namespace {

template <typename... Jobs>
std::string dispatch(std::string_view request, const Progress& progress) {
  const auto kind = codec::take<JobKind>(request);
  std::string response;
  const auto try_as = [&]<typename Job>() {
    if (kind == Job::kKind) response = codec::encode(std::string(), codec::take<Job>(request).run(progress));
  };
  (try_as.template operator()<Jobs>(), ...);
  return response;
}

}  // namespace

std::string run_job(std::string_view request, const Progress& progress) {
  try {
    return dispatch<ReadJob, GroupJob, TrackJob, LevelsJob, AgentsJob, KalmanJob, RefitJob, CheckJob,
                    AlignJob, GridJob, CountJob, TimingJob, ModelsJob, CurvesJob, SaveJob>(request, progress);
  } catch (const InputError& error) {
    return codec::encode(std::string(error.what()));
  } catch (const std::bad_alloc&) {
    return codec::encode(std::string("There is not enough memory for this."));
  }
}

ReadJob::Result ReadJob::run(const Progress& /*progress*/) const {
  Result result;
  if (const auto refusal = refusal_unread(input.path, input.size)) {
    result.documents.push_back({.path = input.path, .problems = {*refusal}});
  } else {
    result.documents = read_documents_with({input.path, *input.bytes}, choices);
  }
  for (const Document& document : result.documents) {
    const SharedSequence& notes = document.sequence;
    result.traits.push_back(notes ? Traits{fingerprint(*notes), key_of(notes), is_quantised(*notes)}
                                  : Traits{});
  }
  return result;
}

GroupJob::Result GroupJob::run(const Progress& /*progress*/) const {
  return group_into_pieces(performances, fingerprints);
}

Beats TrackJob::run(const Progress& /*progress*/) const { return track(*sequence, options); }

LearnedTracking LevelsJob::run(const Progress& /*progress*/) const { return track_learned(*sequence); }

AgentsExplanation AgentsJob::run(const Progress& /*progress*/) const {
  return explain_agents(*sequence, options);
}

KalmanExplanation KalmanJob::run(const Progress& /*progress*/) const {
  return explain_kalman(*sequence, options);
}

KalmanFit RefitJob::run(const Progress& progress) const { return fit_kalman(performances, progress); }

CheckRow CheckJob::run(const Progress& /*progress*/) const { return check_performance(performance, options); }

Alignment AlignJob::run(const Progress& /*progress*/) const { return align(*reference, *performance); }

GridJob::Result GridJob::run(const Progress& progress) const {
  const Beats columns = column_beats(plan, members, alignments, tracked);
  std::vector<Placement> placements;
  for (const int row : plan.rows) {
    placements.push_back(
        place_performance(plan, members[plan.reference], columns, members[row], alignments[row]));
    progress(1.0 * placements.size() / plan.rows.size());
  }
  Result result{assemble_grid(plan, members, columns, placements)};
  result.grid = adjust_grid(result.built.grid, adjustment, members);
  result.tempo = tempo_curves(result.grid);
  result.suggestion = suggest_phrases(result.grid);
  return result;
}

CountScore CountJob::run(const Progress& /*progress*/) const { return score_count(grid, options, clusters); }

Timing TimingJob::run(const Progress& /*progress*/) const {
  return timing_from_scores(grid, options, scores);
}

Comparison ModelsJob::run(const Progress& progress) const {
  return compare_models(choices, options, progress);
}

LearningCurves CurvesJob::run(const Progress& progress) const {
  return learning_curves(choices, options, progress);
}

std::string SaveJob::run(const Progress& /*progress*/) const { return write_project(project); }

}  // namespace agogic
