#include "core/check/labels.hpp"

#include <algorithm>
#include <map>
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

/// What a table may call a performance, the most telling first.
std::vector<std::string> keys_of(const CheckRow& row) {
  const std::size_t extension = file_name_of(row.path).size() - stem_of(row.path).size();
  std::vector<std::string> keys{lower_case(row.id)};
  for (const std::string_view part : split(row.path, "/")) {
    const std::string end = lower_case(std::string_view(row.path).substr(part.data() - row.path.data()));
    keys.push_back(end);
    keys.push_back(end.substr(0, end.size() - extension));
  }
  keys.push_back(lower_case(row.name));
  return keys;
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

std::vector<std::string> labels_by_metadata(std::span<const CheckRow> rows,
                                            std::span<const std::vector<std::string>> records,
                                            std::size_t column) {
  std::map<std::string, std::string_view> label_of;  // By any cell; the first record to have it wins.
  for (const std::vector<std::string>& record : records) {
    if (column >= record.size()) continue;
    for (const std::string& cell : record)
      if (!cell.empty()) label_of.emplace(lower_case(cell), record[column]);
  }
  std::vector<std::string> labels;
  for (const CheckRow& row : rows) {
    const std::vector<std::string> keys = keys_of(row);
    const auto key =
        std::ranges::find_if(keys, [&](const std::string& own) { return label_of.contains(own); });
    labels.emplace_back(key == keys.end() ? "" : label_of[*key]);
  }
  return labels;
}

}  // namespace agogic
