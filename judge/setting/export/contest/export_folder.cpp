#include "setting/export/contest/export_folder.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "problem/contest.hpp"

namespace judge {

ExportFolder::ExportFolder(fs::path folder) : folder_(std::move(folder)) {
  if (!fs::exists(fs::symlink_status(folder_))) return;
  if (fs::is_directory(folder_) && fs::is_empty(folder_)) return;
  if (!fs::is_regular_file(folder_ / exported_contest_mark)) {
    throw Error(
        "{}: is there already, and this command did not write it; name a new folder or a .zip",
        folder_.native());
  }
  const std::string list = read_text(folder_ / exported_contest_mark);
  for (const std::string_view name : split(list, '\n')) earlier_.emplace(name);
}

void ExportFolder::make_way_for(const std::set<std::string>& names) const {
  std::vector<fs::path> stale;
  for (const fs::path& entry : list_folder(folder_)) {
    if (earlier_.contains(entry.filename())) {
      stale.push_back(entry);
    } else if (names.contains(entry.filename())) {
      throw Error("{}: is there already, and this command did not write it; move it away",
                  entry.native());
    }
  }
  for (const fs::path& entry : stale) fs::remove_all(entry);
  write_file(folder_ / exported_contest_mark,
             join(std::vector(names.begin(), names.end()), "\n") + '\n');
}

void ExportFolder::write(const ZipEntry& entry) const {
  const fs::path file = folder_ / entry.name;
  if (const auto* text = std::get_if<std::string>(&entry.content)) {
    write_file(file, *text);
  } else {
    write_file(file, Fd::open(std::get<fs::path>(entry.content)));
  }
  if (entry.executable) make_executable(file);
}

}  // namespace judge
