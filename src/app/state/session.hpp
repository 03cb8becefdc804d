// The page's whole state. Views read it and ask it for changes; it runs the pipeline and keeps the work.
#pragma once

#include <functional>

#include "app/state/history.hpp"
#include "app/state/listening.hpp"
#include "app/state/results.hpp"
#include "app/state/viewing.hpp"

namespace agogic::app {

class Session {
 public:
  Session();
  ~Session();

  [[nodiscard]] const Project& project() const { return history.project(); }
  [[nodiscard]] const PieceSettings& piece_settings() const;

  /// An undoable change. Results follow at the next `advance`.
  void change(const std::string& label, const std::function<void(Project&)>& edit, bool merge = false);
  void change_piece(const std::string& label, const PieceSettings& settings);

  /// Adds dropped files. A project file among them replaces the work, which is kept as earlier work.
  void add(std::vector<Input> inputs);
  /// Takes up work that the browser has stored already.
  void restore(Project stored);
  void clear();

  /// Stays at the same place in the music if the other performance is of the same piece.
  void select(int performance);

  /// Something that waits for a job. It is called in every pass until it returns true.
  using Errand = std::function<bool(Board&)>;
  void run(Errand errand) { errands_.push_back(std::move(errand)); }
  [[nodiscard]] bool has_errands() const { return !errands_.empty(); }

  /// One pass of the pipeline: takes up finished jobs, sends out new ones, and stores a changed project.
  void advance();
  [[nodiscard]] Board& board() { return *board_; }

  /// Stops the jobs until the user changes or selects something; the data-set check stays stopped until
  /// `resume`.
  void cancel();
  void resume() { cancelled_ = check_cancelled_ = false; }
  [[nodiscard]] bool stopped() const;
  [[nodiscard]] const Workload& workload() const;
  /// Of the jobs since the page was last idle, from 0 to 1.
  [[nodiscard]] double share_done() const;

  void notify(std::string message);

  History history;
  Viewing viewing;
  Results results;
  Listening listening;

  bool wants_everything = false;  ///< For an export, whatever the view.
  std::vector<std::string> notices;
  std::string storage_fault;
  std::size_t files_loaded = 0, files_to_load = 0;
  bool loading_cancelled = false;
  int jobs_finished = 0;

 private:
  /// Whether a Cancel still holds back the jobs of this view.
  [[nodiscard]] bool halted() const;
  void study();
  void choose_performance(const Library& before);
  void study_selected_piece();
  void study_collection();
  void keep_work();

  std::unique_ptr<Board> board_;
  std::vector<Errand> errands_;
  int stored_revision_ = 0;
  bool cancelled_ = false;
  bool check_cancelled_ = false;
  std::string cancelled_at_;  ///< The view and the selection then.
  bool newly_added_ = false;  ///< Files have come, and their performances are not known yet.
  ResultKey check_key_ = 0;   ///< Of the files and settings that `results.check` is for.
  double check_reported_at_ = 0;
};

}  // namespace agogic::app
