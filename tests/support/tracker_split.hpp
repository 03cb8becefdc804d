// The learned tracker's training data, and the works held out of it to choose among designs.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/corpus.hpp"

namespace agogic::corpus {

/// The renditions of one movement or song, its score among them if it has one.
struct Piece {
  std::vector<Performance> renditions;
  bool held_out = false;
};

/// A fifth of the works of asap/train are held out. A work is all the movements of a sonata, with or
/// without repeats, or a prelude and its fugue.
inline std::vector<Piece> asap_training_pieces() {
  std::map<std::string, Piece> by_folder;
  for (Performance& performance : load("asap/train")) {
    const std::string folder = std::filesystem::path(performance.path).parent_path().generic_string();
    const std::string below = folder.substr(folder.rfind("train/") + 6);
    by_folder[below.substr(0, std::min(below.find("_no_"), below.find("_repeat")))].renditions.push_back(
        std::move(performance));
  }
  std::map<std::string, std::size_t> work_numbers;
  std::vector<Piece> pieces;
  for (auto& [folder, piece] : by_folder) {
    const std::string work =
        folder.contains("bwv") ? folder.substr(folder.find("bwv")) : folder.substr(0, folder.find('-'));
    piece.held_out = work_numbers.try_emplace(work, work_numbers.size()).first->second % 5 == 2;
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

inline constexpr int kPopTrainingSongs = 250;

/// Songs 1 to 250 of POP909, a tenth of them held out.
inline std::vector<Piece> pop_training_pieces() {
  std::vector<Piece> pieces;
  for (Performance& song : load("pop909")) {
    const int number = std::stoi(std::filesystem::path(song.path).stem().string());
    if (number <= kPopTrainingSongs) pieces.push_back({{std::move(song)}, number % 10 == 0});
  }
  return pieces;
}

}  // namespace agogic::corpus
