#include "core/pipeline/board.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace agogic {

void Board::begin_pass(std::size_t slots) {
  ++pass_;
  slots_ = slots;
  workload_ = {};
}

std::vector<Request> Board::end_pass(std::size_t spare_bytes) {
  std::vector<std::pair<std::uint64_t, ResultKey>> unused;
  for (const auto& [key, entry] : entries_)
    if (entry.pass != pass_ && !out_.contains(key)) unused.emplace_back(entry.pass, key);
  std::ranges::sort(unused, std::greater{});
  std::size_t kept_bytes = 0;
  for (const auto& [pass, key] : unused) {
    const std::size_t bytes = entries_[key].bytes;
    kept_bytes += bytes;
    if (bytes == 0 || kept_bytes > spare_bytes) entries_.erase(key);
  }
  return std::exchange(requests_, {});
}

void Board::progressed(ResultKey key, double share) {
  if (const auto job = out_.find(key); job != out_.end()) job->second = share;
}

void Board::finished(ResultKey key, std::string response) {
  if (out_.erase(key) == 0) return;
  entries_[key].bytes = response.size();
  entries_[key].response = std::move(response);
}

void Board::failed(ResultKey key, const std::string& message) { finished(key, codec::encode(message)); }

void Board::abandon() {
  for (const auto& [key, share] : out_) entries_.erase(key);
  out_.clear();
}

Board::Entry* Board::find(ResultKey key) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return nullptr;
  found->second.pass = pass_;
  return &found->second;
}

void Board::send(ResultKey key, std::string job) {
  entries_[key].pass = pass_;
  out_[key] = 0;
  requests_.push_back({key, std::move(job)});
}

void Board::note_waiting(ResultKey key, const char* activity) {
  if (workload_.waiting++ == 0) workload_.activity = activity;
  if (const auto job = out_.find(key); job != out_.end()) workload_.under_way += job->second;
}

}  // namespace agogic
