// The project, with undo and redo.
#pragma once

#include <deque>

#include "core/project/project.hpp"

namespace agogic::app {

class History {
 public:
  [[nodiscard]] const Project& project() const { return project_; }

  /// Changes with the same `label` that follow each other are one step if `merge` is set, as a slider's are.
  void change(const std::string& label, Project changed, bool merge = false);

  /// Starts afresh, with nothing to undo.
  void reset(Project project);

  /// Forgets all but the last step, and with them the files that only they hold.
  void keep_only_last_step();

  void undo();
  void redo();
  /// What would be undone or redone; empty if nothing.
  [[nodiscard]] std::string undo_label() const { return past_.empty() ? "" : past_.back().label; }
  [[nodiscard]] std::string redo_label() const { return future_.empty() ? "" : future_.back().label; }

  /// Counts the changes, undos and redos.
  [[nodiscard]] int revision() const { return revision_; }

 private:
  struct Step {
    std::string label;
    Project project;
  };

  void travel(std::deque<Step>& from, std::deque<Step>& to);

  Project project_;
  std::deque<Step> past_;
  std::deque<Step> future_;
  int revision_ = 0;
};

}  // namespace agogic::app
