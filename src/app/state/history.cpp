#include "app/state/history.hpp"

#include <utility>

namespace agogic::app {

constexpr std::size_t kMostSteps = 500;

void History::change(const std::string& label, Project changed, bool merge) {
  if (changed == project_) return;
  if (!merge || undo_label() != label || !future_.empty()) past_.push_back({label, std::move(project_)});
  if (past_.size() > kMostSteps) past_.pop_front();
  future_.clear();
  project_ = std::move(changed);
  ++revision_;
}

void History::reset(Project project) {
  past_.clear();
  future_.clear();
  project_ = std::move(project);
  ++revision_;
}

void History::keep_only_last_step() {
  while (past_.size() > 1) past_.pop_front();
}

void History::undo() { travel(past_, future_); }

void History::redo() { travel(future_, past_); }

void History::travel(std::deque<Step>& from, std::deque<Step>& to) {
  if (from.empty()) return;
  std::swap(from.back().project, project_);
  to.push_back(std::move(from.back()));
  from.pop_back();
  ++revision_;
}

}  // namespace agogic::app
