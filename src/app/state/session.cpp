#include "app/state/session.hpp"

#include <algorithm>
#include <chrono>

#include "app/browser.hpp"
#include "core/base/error.hpp"
#include "core/io/path.hpp"
#include "core/pipeline/board.hpp"
#include "core/project/project_file.hpp"
#include "core/report/table.hpp"
#include "core/timing/warp.hpp"

namespace agogic::app {
namespace {

/// Of results that nothing now shows, kept for undo and for going back to a piece.
constexpr std::size_t kSpareBytes = 48 << 20;
/// A drop of more annotated pieces than this is a data set, and opens its check.
constexpr std::size_t kPiecesOfADataSet = 3;
/// The check's tables are made again at most this often while rows arrive.
constexpr double kCheckRefreshSeconds = 0.5;
/// The list shows each performance's score only in a piece that is quickly tracked.
constexpr std::size_t kMostScoredInList = 100;

constexpr const char* kAddingFiles = "adding files";

double now_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool is_annotated_midi(const Performance& performance) {
  return performance.sequence && !performance.annotated.empty();
}

std::string title_of(const Project& project) {
  if (project.inputs.empty()) return "";
  const std::string first(file_name_of(project.inputs.front().path));
  return project.inputs.size() == 1 ? first
                                    : first + " and " + count_of(project.inputs.size() - 1, "other file");
}

/// Takes up what is ready in `study`, and leaves the rest as it was.
void update(ShownTiming& shown, const PieceStudy& study) {
  const auto take = [](auto& old, const auto& fresh) {
    if (!fresh.pending()) old = fresh;
    return fresh.pending();
  };
  shown.timing_stale = take(shown.timing, study.timing);
  if (!shown.timing_stale || !shown.timing) take(shown.grid, study.grid);
  shown.models_stale = take(shown.comparison, study.comparison) || study.provisional;
  shown.curves = study.curves;
}

}  // namespace

Session::Session() : board_(std::make_unique<Board>()) {}
Session::~Session() = default;

const PieceSettings& Session::piece_settings() const {
  return settings_of(project().settings, *results.library, results.piece);
}

void Session::change(const std::string& label, const std::function<void(Project&)>& edit, bool merge) {
  Project changed = project();
  edit(changed);
  history.change(label, std::move(changed), merge);
}

void Session::change_piece(const std::string& label, const PieceSettings& settings) {
  if (settings == piece_settings()) return;
  change(label, [&](Project& changed) {
    set_piece_settings(changed.settings, *results.library, results.piece, settings);
  });
}

void Session::add(std::vector<Input> inputs) {
  for (const Input& input : inputs) {
    if (!is_project_file(input.path)) continue;
    try {
      if (const auto refusal = refusal_unread(input.path, input.size); refusal && input.bytes->empty())
        throw InputError(refusal->message);
      Project opened = read_project(*input.bytes);
      keep_work();
      browser::store_separately();
      history.change("opening a project", std::move(opened));
      viewing.performance_id.clear();
    } catch (const InputError& error) {
      notify(input.path + ": " + error.what());
    }
  }
  std::erase_if(inputs, [](const Input& input) { return is_project_file(input.path); });
  if (inputs.empty()) return;
  newly_added_ = true;
  change(kAddingFiles, [&](Project& changed) { add_inputs(changed, std::move(inputs)); });
  resume();
}

void Session::restore(Project stored) {
  history.reset(std::move(stored));
  stored_revision_ = history.revision();
}

void Session::clear() {
  // Unlike the undo step, earlier work outlasts a reload.
  if (!project().corrections.empty() || project().settings != Settings{}) browser::store_separately();
  history.change("clearing", {});
  history.keep_only_last_step();
  cancel();
  resume();
  notices.clear();
  viewing = {.dark = viewing.dark, .text_scale = viewing.text_scale};
}

void Session::select(int performance) {
  const std::string& id = results.library->performance(performance).id;
  if (id == viewing.performance_id) return;
  const BeatGrid none;
  const BeatGrid& grid = results.study.grid ? results.study.grid->grid : none;
  const int from = row_of(grid, viewing.performance_id);
  const int to = row_of(grid, id);
  viewing.performance_id = id;
  viewing.doubt.clear();
  if (from < 0 || to < 0) {
    listening.stop(viewing);
    viewing.cursor_seconds = 0;
    viewing.seconds.reset();
    if (results.library->piece_of[performance] != results.piece) viewing.columns.reset();
    return;
  }
  const Warp warp(grid.rows[from].seconds, grid.rows[to].seconds);
  viewing.cursor_seconds = warp(viewing.cursor_seconds);
  if (viewing.seconds) viewing.seconds = Range{warp(viewing.seconds->from), warp(viewing.seconds->to)};
  listening.carry_over(warp);
}

void Session::cancel() {
  browser::cancel_jobs();
  board_->abandon();
  errands_.clear();
  results.shown = {};
  loading_cancelled = files_to_load > 0;
  wants_everything = false;
  cancelled_ = true;
  check_cancelled_ = viewing.view == View::kCheck;
  cancelled_at_ = codec::encode(history.revision(), viewing.view, viewing.performance_id);
}

bool Session::halted() const { return cancelled_ || (check_cancelled_ && viewing.view == View::kCheck); }

bool Session::stopped() const { return workload().waiting > 0 && halted(); }

const Workload& Session::workload() const { return board_->workload(); }

double Session::share_done() const {
  return (jobs_finished + workload().under_way) / std::max(jobs_finished + workload().waiting, 1);
}

void Session::notify(std::string message) {
  if (std::ranges::count(notices, message) == 0) notices.push_back(std::move(message));
}

void Session::advance() {
  if (cancelled_at_ != codec::encode(history.revision(), viewing.view, viewing.performance_id))
    cancelled_ = false;
  board_->begin_pass(halted() ? 0 : browser::job_slots());
  const int revision = history.revision();
  study();
  for (Errand& errand : std::exchange(errands_, {}))
    if (!errand(*board_)) errands_.push_back(std::move(errand));
  for (const Request& request : board_->end_pass(project().inputs.empty() ? 0 : kSpareBytes))
    browser::submit_job(request);
  if (history.revision() != revision) return advance();
  if (workload().waiting == 0) jobs_finished = 0;
  listening.follow(results, viewing);
  keep_work();
}

void Session::study() {
  if (project().inputs.empty()) {
    results = {};
    return;
  }
  const Outcome<Library> library = ask_library(*board_, project());
  if (library.pending()) {
    results.shown.timing_stale = results.shown.models_stale = true;
    return;
  }
  const Outcome<Library> before = std::exchange(results.library, library);
  const CheckOptions checked = check_options(project().settings);
  if (const ResultKey key = key_of(library.key, checked); std::exchange(check_key_, key) != key)
    results.check = {};
  if (!results.has_performances()) {
    results = {library};
    return;
  }
  choose_performance(before ? *before : Library{});
  study_selected_piece();
}

void Session::choose_performance(const Library& before) {
  const Library& library = *results.library;
  const auto& all = library.collection.performances;
  int index = library.find(viewing.performance_id);
  if (std::exchange(newly_added_, false)) {
    change(kAddingFiles, [&](Project& changed) { follow_pairings(changed, library); }, true);
    const auto is_new = [&](const Performance& performance) { return before.find(performance.id) < 0; };
    const int first_new = std::ranges::find_if(all, is_new) - all.begin();
    if (first_new < std::ssize(all) &&
        (index < 0 || library.piece_of[first_new] != library.piece_of[index])) {
      viewing.performance_id.clear();
      index = first_new;
    }
    const bool data_set = library.pieces.size() > before.pieces.size() + kPiecesOfADataSet &&
                          std::ranges::any_of(all, is_annotated_midi);
    if (data_set) viewing.view = View::kCheck;
  }
  if (index < 0) index = std::min<int>(results.performance, all.size() - 1);
  if (all[index].id != viewing.performance_id) {
    listening.stop(viewing);
    viewing.performance_id = all[index].id;
    viewing.cursor_seconds = 0;
    viewing.seconds = viewing.columns = std::nullopt;
  }
  results.performance = index;
  results.piece = library.piece_of[index];
}

void Session::study_selected_piece() {
  const Library& library = *results.library;
  const View view = viewing.view;
  const Depth depth = wants_everything || view == View::kModels ? Depth::kLearningCurves : Depth::kModels;
  const Tracker tracker = project().settings.trackers.tracking.tracker;
  if (results.selected().sequence && view != View::kCheck)
    ask_lane(*board_, project(), library, results.performance, tracker);  // The first thing to appear.
  results.study = study_piece(*board_, project(), library, results.piece,
                              view == View::kCheck ? Depth::kGrid : depth, true);
  if (results.shown.piece_title != results.selected_piece().title)
    results.shown = {results.selected_piece().title};
  update(results.shown, results.study);
  if (results.shown.timing)
    viewing.phrase = std::min<int>(viewing.phrase, results.shown.timing->phrases.size() - 1);

  const bool in_beats = view == View::kBeats;
  const PerformanceWishes wishes{
      .every_tracker = wants_everything || in_beats,
      .agents = wants_everything || (in_beats && viewing.underlay == Underlay::kAgents),
      .kalman = wants_everything || (in_beats && viewing.underlay == Underlay::kTempogram),
      .alignment = wants_everything || view == View::kAlignment};
  results.beats = study_performance(*board_, project(), library, results.study, results.performance, wishes);

  const std::vector<int>& members = results.selected_piece().members;
  results.member_lanes.assign(members.size(), {});
  if (view == View::kCheck) return study_collection();
  for (std::size_t i = 0; i < members.size() && members.size() <= kMostScoredInList; ++i)
    if (is_annotated_midi(library.performance(members[i])))
      results.member_lanes[i] = ask_lane(*board_, project(), library, members[i], tracker);
}

void Session::study_collection() {
  const CheckStudy check = study_check(*board_, project(), *results.library);
  const ResultKey key = key_of(check_key_, check.finished);
  const bool more_to_come = check.finished < std::ssize(check.rows) && !check_cancelled_;
  if (key == results.check.key ||
      (more_to_come && results.check && now_seconds() < check_reported_at_ + kCheckRefreshSeconds))
    return;
  check_reported_at_ = now_seconds();
  results.check = {std::make_shared<CheckReport>(report_of(check, *results.library)), "", key};
}

void Session::keep_work() {
  if (std::exchange(stored_revision_, history.revision()) == history.revision()) return;
  std::vector<std::string> keys;
  for (const Input& input : project().inputs) keys.push_back(input.key);
  browser::store(write_manifest(project()), keys, title_of(project()));
}

}  // namespace agogic::app
