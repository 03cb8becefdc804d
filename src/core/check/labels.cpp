#include "core/check/labels.hpp"

#include <algorithm>
#include <string_view>

#include "core/io/path.hpp"

namespace agogic {
namespace {

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (end > 0) parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

}  // namespace

std::vector<std::string> labels_by_folder(std::span<const CheckRow> rows, int depth) {
  if (rows.empty()) return {};
  std::string_view shared = folder_of(rows.front().path);
  for (const CheckRow& row : rows)
    shared = folder_of(shared.substr(0, std::ranges::mismatch(shared, row.path).in1 - shared.begin()));
  std::vector<std::string> labels;
  for (const CheckRow& row : rows) {
    std::vector<std::string_view> folders = split(folder_of(row.path).substr(shared.size()), "/");
    if (depth > 0) folders.resize(std::min<std::size_t>(folders.size(), depth));
    std::string& label = labels.emplace_back();
    for (const std::string_view folder : folders) label.append(label.empty() ? "" : "/").append(folder);
  }
  return labels;
}

std::vector<std::string> labels_by_name_part(std::span<const CheckRow> rows, int part) {
  std::vector<std::string> labels;
  for (const CheckRow& row : rows) {
    const std::vector<std::string_view> parts = split(stem_of(row.path), "_-. ");
    const auto index = part < 0 ? std::ssize(parts) + part : part;
    labels.emplace_back(index >= 0 && index < std::ssize(parts) ? parts[index] : "");
  }
  return labels;
}

}  // namespace agogic
