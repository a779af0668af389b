#include "classroom/intake/download.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "base/archive.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/output_folder.hpp"

namespace judge {
namespace {

struct DownloadEntry {
  LmsName parsed;
  fs::path location;
};

using Listing = std::vector<fs::path>;

constexpr std::array lms_layouts{Layout::moodle, Layout::blackboard, Layout::brightspace,
                                 Layout::canvas};

bool has_lms_name(const fs::path& path) {
  return std::ranges::any_of(lms_layouts, [&](Layout layout) {
    return parse_lms_name(layout, path.filename().native()).has_value();
  });
}

bool is_real_folder(const fs::path& path) { return fs::is_directory(fs::symlink_status(path)); }

// A student who has used this program has a state folder too, but code beside it.
bool is_marks_folder(const fs::path& folder) {
  std::error_code unreadable;
  if (!fs::is_directory(state_folder(folder), unreadable) || has_lms_name(folder)) return false;
  const bool is_finished = fs::exists(folder / "results.json");
  return std::ranges::all_of(list_folder(folder), [&](const fs::directory_entry& entry) {
    return is_clutter(entry.path()) || (entry.is_directory() && is_finished) ||
           name_matches(entry.path(), {"shards", "feedback", "*.csv", "*.json", "*.html", "*.txt",
                                       "*.md", "*.pdf", "*.xlsx", "*.ods", "*.zip"});
  });
}

// A login may look like anything, so only what surely is no student's is left out. One who handed
// in nothing but litter still gets a row.
bool belongs_to_no_student(const fs::path& path) {
  const std::string name = path.filename();
  if (name.starts_with("._") || is_marks_folder(path)) return true;
  // Moodle needs a first name, for which people who have none give a full stop.
  if (parse_lms_name(Layout::moodle, name)) return false;
  if (name.starts_with('.') || name_matches(path, {"__MACOSX", "__pycache__"})) return true;
  if (is_real_folder(path) || has_lms_name(path)) return false;
  const std::string original =
      name.ends_with('~') ? name.substr(0, name.size() - 1) : path.stem().native();
  const bool is_backup = name_matches(path, {"*~", "*.bak", "*.orig", "*.swp"});
  return is_backup ? fs::exists(fs::symlink_status(path.parent_path() / original))
                   : is_clutter(path);
}

Listing listing_of(const fs::path& folder, const std::vector<fs::path>& not_students) {
  Listing listing;
  for (const fs::directory_entry& entry : list_folder(folder)) {
    const fs::path& path = entry.path();
    if (std::ranges::count(not_students, path) == 0 && !belongs_to_no_student(path))
      listing.push_back(path);
  }
  return listing;
}

// Names such as ann_2026_03_lab.cpp look like Canvas's by chance. They give themselves away by
// being few, or by sharing an id between students.
std::size_t count_matches(Layout layout, const Listing& listing) {
  std::map<std::string, std::string> names;
  std::size_t count = 0;
  for (const fs::path& path : listing) {
    const std::optional<LmsName> parsed = parse_lms_name(layout, path.filename().native());
    if (!parsed) continue;
    const bool agrees = names.emplace(parsed->id, parsed->name).first->second == parsed->name;
    if (layout == Layout::canvas && !agrees) return 0;
    ++count;
  }
  return layout == Layout::canvas && 2 * count < listing.size() ? 0 : count;
}

Layout layout_of(const Listing& listing) {
  Layout best = Layout::plain;
  std::size_t most = 0;
  for (const Layout layout : lms_layouts) {
    if (const std::size_t count = count_matches(layout, listing); count > most) {
      best = layout;
      most = count;
    }
  }
  return best;
}

// A lone folder is either a wrapper around the class or a class of one.
bool wraps_the_class(const fs::path& folder, bool was_packed) {
  if (!is_real_folder(folder) || has_lms_name(folder)) return false;
  const Listing inside = listing_of(folder, {});
  if (layout_of(inside) != Layout::plain) return true;
  if (lowercase(folder.filename().native()).ends_with("submissions")) return true;
  const bool is_project = std::ranges::any_of(inside, [](const fs::path& path) {
    const std::string stem = lowercase(path.stem().native());
    return stem == "main" || stem == "src";
  });
  return was_packed && inside.size() > 1 && !is_project;
}

// Blackboard's receipts have the students' names and their files' true names. The labels are in
// the site's language, so only the shape of a line counts.
class Receipts {
 public:
  explicit Receipts(const std::vector<DownloadEntry>& entries) {
    for (const auto& [parsed, location] : entries) {
      const bool is_receipt =
          parsed.file.empty() && fs::is_regular_file(fs::symlink_status(location));
      if (is_receipt) {
        const std::string text = without_byte_order_mark(Fd::open(location).read(mib(1)));
        read(parsed, replace_all(as_utf8(text), "\r", "\n"), composed(location.stem().native()));
      }
    }
    if (title_.empty()) title_ = common_title(entries);
  }

  void complete(DownloadEntry& entry) const {
    LmsName& parsed = entry.parsed;
    const auto name = names_.find(parsed.id);
    const auto file = files_.find(composed(entry.location.filename().native()));
    if (parsed.id.starts_with(title_)) parsed.id.erase(0, title_.size());
    parsed.name = name != names_.end() ? name->second : parsed.id;
    if (file != files_.end()) parsed.file = file->second;
  }

 private:
  static std::string common_title(const std::vector<DownloadEntry>& entries) {
    std::string_view common = entries.front().parsed.id;
    for (const DownloadEntry& entry : entries) {
      common = {common.begin(), std::ranges::mismatch(common, entry.parsed.id).in1};
    }
    return std::string(common.substr(0, common.rfind('_') + 1));
  }

  static std::string_view value_of(std::string_view line) {
    return trim(line.substr(line.find(':') + 1));
  }

  void read(const LmsName& parsed, const std::string& text, const std::string& own_prefix) {
    std::vector<std::string_view> lines = split(text, '\n');
    std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
    for (const std::string_view line : lines) {
      const std::string_view who = value_of(line);
      const std::size_t open = who.rfind('(');
      if (open == std::string_view::npos || !who.ends_with(')')) continue;
      const std::string user(who.substr(open + 1, who.size() - open - 2));
      const bool is_user = lowercase(parsed.id).ends_with("_" + lowercase(user));
      if (is_user || line.data() == lines[0].data()) names_[parsed.id] = trim(who.substr(0, open));
      if (!is_user) continue;
      title_ = parsed.id.substr(0, parsed.id.size() - user.size());
      break;
    }
    for (std::size_t i = 1; i < lines.size(); ++i) {
      // A student's comment is in the receipt too, and must not rename anyone else's file.
      const std::string stored = composed(value_of(lines[i]));
      const bool is_indented = lines[i - 1].starts_with('\t') || lines[i - 1].starts_with(' ');
      if (is_indented && stored.starts_with(own_prefix + "_")) {
        files_[stored] = value_of(lines[i - 1]);
      }
    }
  }

  std::string title_;
  std::map<std::string, std::string> names_;
  std::map<std::string, std::string> files_;
};

std::vector<DownloadEntry> lms_entries(Layout layout, const Listing& listing) {
  std::vector<DownloadEntry> entries;
  for (const fs::path& path : listing) {
    if (const auto parsed = parse_lms_name(layout, composed(path.filename().native()))) {
      entries.push_back({*parsed, path});
    }
  }
  if (layout == Layout::blackboard) {
    const Receipts receipts(entries);
    for (DownloadEntry& entry : entries) receipts.complete(entry);
  }
  // Two people never share a row, even if a site puts the assignment's number first.
  std::map<std::string, std::set<std::string>> names;
  for (const DownloadEntry& entry : entries) names[entry.parsed.id].insert(entry.parsed.name);
  for (auto& [parsed, location] : entries) {
    if (layout != Layout::brightspace || names[parsed.id].size() == 1) continue;
    parsed.id = split(location.filename().native(), ' ').front();
  }
  return entries;
}

// A name from a receipt is the student's own text, and may be anything.
fs::path own_file_name(const DownloadEntry& entry) {
  const fs::path name = fs::path(entry.parsed.file).filename();
  const bool is_usable = name != "." && name != ".." && !name.empty() &&
                         name.native().size() < 256 &&
                         name.native().find('\0') == std::string::npos;
  return is_usable ? name : entry.location.filename();
}

HandIn latest_attempt(const std::vector<DownloadEntry>& entries) {
  std::set<std::optional<std::string>> attempts;
  for (const DownloadEntry& entry : entries) attempts.insert(entry.parsed.attempt);
  const LmsName& first = entries.front().parsed;
  HandIn hand_in{.id = first.id,
                 .name = first.name,
                 .time = time_of_attempt(attempts.rbegin()->value_or("")),
                 .attempts = attempts.size()};
  std::set<fs::path> file_names;
  for (const DownloadEntry& entry : entries) {
    const auto& [parsed, location] = entry;
    const bool is_repeat = !file_names.insert(parsed.file).second;
    if (attempts.contains(std::nullopt) && (is_repeat || attempts.size() > 1))
      hand_in.is_order_unknown = true;
    if (parsed.attempt != *attempts.rbegin()) {
      if (!parsed.file.empty()) hand_in.earlier_names.push_back(own_file_name(entry));
      if (!is_real_folder(location)) continue;
      for (const fs::directory_entry& inner : list_folder(location)) {
        hand_in.earlier_names.push_back(inner.path().filename());
      }
      continue;
    }
    hand_in.late = hand_in.late || parsed.late;
    if (!parsed.file.empty()) {
      hand_in.files.push_back({own_file_name(entry), location, parsed.upload});
    } else if (!fs::is_regular_file(fs::symlink_status(location))) {
      hand_in.files.push_back({"", location});
    }
  }
  return hand_in;
}

// Whatever does not follow the layout is a student of its own, or joins the one whose id it has.
void add_plain(std::map<std::string, HandIn>& class_list, const fs::path& path) {
  const bool is_folder = is_real_folder(path);
  const std::string id = composed(is_folder ? path.filename().native() : bare_stem(path));
  // GitHub Classroom puts <assignment>-<login> in <assignment>-submissions.
  const std::string slug = replace_all(path.parent_path().filename().native(), "-submissions", "-");
  const bool has_slug = slug.ends_with('-') && id.starts_with(slug) && id != slug;
  HandIn& hand_in =
      class_list.emplace(id, HandIn{id, id.substr(has_slug ? slug.size() : 0)}).first->second;
  hand_in.files.push_back({is_folder ? "" : path.filename(), path});
}

std::vector<HandIn> hand_ins_of(Layout layout, const Listing& listing) {
  std::map<std::string, std::vector<DownloadEntry>> by_id;
  for (DownloadEntry& entry : lms_entries(layout, listing)) by_id[entry.parsed.id].push_back(entry);
  std::map<std::string, HandIn> class_list;
  for (const auto& [id, entries] : by_id) {
    class_list[id] = latest_attempt(entries);
    // Canvas shows the page under that file's name, and a false archive would not open at all.
    const DownloadEntry& named_after = std::ranges::max(entries, {}, [](const DownloadEntry& one) {
      return std::tuple(one.parsed.upload > 0, !is_archive(one.location), one.parsed.upload);
    });
    class_list[id].return_name = return_name_for(layout, named_after.parsed);
  }
  for (const fs::path& path : listing) {
    const bool is_comments = layout == Layout::brightspace && path.filename() == "index.html";
    if (!is_comments && !parse_lms_name(layout, path.filename().native())) {
      add_plain(class_list, path);
    }
  }
  std::vector<HandIn> hand_ins;
  hand_ins.reserve(class_list.size());
  for (auto& [id, hand_in] : class_list) hand_ins.push_back(std::move(hand_in));
  std::ranges::stable_sort(hand_ins, {}, [](const HandIn& one) { return lowercase(one.name); });
  return hand_ins;
}

}  // namespace

Download read_download(const fs::path& submissions, const fs::path& scratch,
                       const std::vector<fs::path>& not_students) {
  if (!fs::exists(submissions)) throw Error("{}: no such folder or archive", submissions.native());
  const bool is_packed = !fs::is_directory(submissions);
  if (is_packed && !is_archive(submissions)) {
    throw Error("{}: is not a folder or an archive; `judge run` judges a single file",
                submissions.native());
  }
  const fs::path root = is_packed ? scratch : submissions;
  const std::vector<std::string> left_out =
      is_packed ? extract_archive(submissions, root, {.repairs_names = true})
                : std::vector<std::string>();
  // A link to itself stands in for each, so that its student keeps a row that says what happened.
  for (const std::string& name : left_out) {
    std::error_code is_taken;
    fs::create_symlink(fs::path(name).filename(), root / name, is_taken);
  }
  std::vector<fs::path> passed_over;
  passed_over.reserve(not_students.size());
  for (const fs::path& path : not_students) passed_over.push_back(fs::weakly_canonical(path));

  Listing listing = listing_of(fs::canonical(root), passed_over);
  while (listing.size() == 1 && wraps_the_class(listing[0], is_packed)) {
    listing = listing_of(listing[0], passed_over);
  }
  const Layout layout = layout_of(listing);
  Download download{layout, hand_ins_of(layout, listing)};
  if (download.hand_ins.empty()) {
    throw Error(
        "{}: holds no submissions; expected a file or a folder for each student, or the "
        "download of Canvas, Moodle, Blackboard or Brightspace",
        submissions.native());
  }
  return download;
}

Download download_of_one(const fs::path& folder) {
  const fs::path location = fs::canonical(folder);
  const std::string id = location.filename();
  return {.hand_ins = {{.id = id, .name = id, .files = {{"", location}}}}};
}

std::string bare_stem(const fs::path& file) {
  const fs::path stem = file.stem();
  return lowercase(stem.extension().native()) == ".tar" ? stem.stem() : stem;
}

}  // namespace judge
