#include "classroom/intake/gather.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/archive.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "toolchain/project/file_names.hpp"
#include "toolchain/project/source_text.hpp"

namespace judge {
namespace {

constexpr std::size_t most_submitted_files = 5000;
constexpr int deepest_submitted_folder = 32;
constexpr int deepest_submitted_archive = 3;
constexpr ArchiveLimits student_archive_limits{.size = mib(256), .entries = 20'000};

class LimitExceeded : public Error {
  using Error::Error;
};

// Main.java for Main-1.java, and for the UUID that takes the number's place after -7.
fs::path without_number(const fs::path& name) {
  const std::string stem = name.stem();
  constexpr std::string_view uuid = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  const auto fits = [](unsigned char c, char shape) {
    return shape == 'x' ? std::isxdigit(c) != 0 : c == '-';
  };
  const std::size_t own = stem.size() - std::min(stem.size(), uuid.size());
  if (own > 0 && std::ranges::equal(stem.substr(own), uuid, fits)) {
    return stem.substr(0, own) + name.extension().native();
  }
  const std::size_t dash = stem.find_last_not_of("0123456789");
  const bool is_numbered =
      dash != std::string::npos && dash > 0 && stem[dash] == '-' && dash + 1 < stem.size();
  return is_numbered ? fs::path(stem.substr(0, dash) + name.extension().native()) : name;
}

std::string first_bytes_of(const SubmittedFile& file) {
  const bool is_readable = fs::is_regular_file(fs::symlink_status(file.location)) &&
                           access(file.location.c_str(), R_OK) == 0;
  return is_readable ? Fd::open(file.location).read(mib(1)) : "";
}

// Canvas adds a number to a name that the student has uploaded before, so the latest upload takes
// the name. The student's own number stays: one that another file cites, or that tells a program's
// parts apart.
std::vector<SubmittedFile> undo_numbering(std::vector<SubmittedFile> files,
                                          std::span<const std::string> problem_names,
                                          GatheredFiles& gathered) {
  if (std::ranges::none_of(files, &SubmittedFile::upload)) return files;
  std::ranges::stable_sort(files, std::greater(), &SubmittedFile::upload);
  WordSet cited;
  std::multiset<fs::path> numbered;
  std::set<fs::path> unnumbered;
  for (const SubmittedFile& file : files) {
    const std::string text = first_bytes_of(file);
    for (const std::string_view literal : scan_source(text, Syntax::other).literals) {
      cited.merge(file_names_in(literal));
    }
    if (without_number(file.name) == file.name) {
      unnumbered.insert(file.name);
    } else {
      numbered.insert(without_number(file.name));
    }
  }
  const auto keeps_its_name = [&](const SubmittedFile& file) {
    const fs::path plain = without_number(file.name);
    const std::string extension = lowercase(plain.extension().native());
    const bool is_part = (extension == ".c" || extension == ".cpp") && numbered.count(plain) > 1 &&
                         !unnumbered.contains(plain) &&
                         !has_function(scan_source(first_bytes_of(file), Syntax::cpp).code, "main");
    return file.upload == 0 || is_part || (cited.contains(file.name) && !cited.contains(plain)) ||
           std::ranges::count(problem_names, squeezed(file.name.stem().native()), squeezed) > 0;
  };
  std::vector<SubmittedFile> kept;
  std::map<fs::path, const SubmittedFile*> latest;
  for (const SubmittedFile& file : files) {
    const fs::path name = keeps_its_name(file) ? file.name : without_number(file.name);
    if (file.upload == 0 || latest.emplace(name, &file).second) {
      kept.push_back({name, file.location});
      continue;
    }
    gathered.notes.push_back(fmt::format("passed over {}, an earlier upload", file.name.native()));
    if (first_bytes_of(file) != first_bytes_of(*latest[name]))
      gathered.earlier_versions.emplace(latest[name]->location, file.name);
  }
  return kept;
}

class Gatherer {
 public:
  Gatherer(GatheredFiles& gathered, fs::path scratch)
      : gathered_(gathered), scratch_(std::move(scratch)) {}

  /// A link may lead to a file within `home`.
  void add(const fs::path& location, const fs::path& name, const fs::path& home, int archives) {
    if (!name.empty() && is_litter(location.parent_path() / name.filename())) return;
    if (++entries_ > most_submitted_files) {
      throw LimitExceeded("there are more than the limit of {} files", most_submitted_files);
    }
    if (std::distance(name.begin(), name.end()) > deepest_submitted_folder) {
      throw LimitExceeded("folders are nested deeper than the limit of {}",
                          deepest_submitted_folder);
    }
    const std::string shown = name.empty() ? location.filename() : name;
    std::error_code unreachable;
    const fs::path real = fs::canonical(location, unreachable);
    if (fs::is_symlink(location) &&
        (unreachable || !is_within(real, home) || !fs::is_regular_file(real))) {
      note_link(shown);
    } else if (access(real.c_str(), R_OK) != 0) {
      gathered_.faults.push_back(fmt::format("{}: permission to read it is denied", shown));
    } else if (fs::is_directory(real)) {
      add_folder(real, name, home, archives);
    } else if (fs::is_regular_file(real) && is_archive(name)) {
      add_archive(real, name, archives + 1);
    } else if (fs::is_regular_file(real)) {
      gathered_.files.push_back({name, real});
    }
  }

 private:
  void note_link(const std::string& name) {
    gathered_.links.emplace_back(name);
    gathered_.notes.push_back(name + " is a link, and was not followed");
  }

  void add_folder(const fs::path& folder, const fs::path& name, const fs::path& home,
                  int archives) {
    for (const fs::directory_entry& entry : list_folder(folder)) {
      add(entry.path(), name / entry.path().filename(), home, archives);
    }
  }

  void add_archive(const fs::path& file, const fs::path& name, int archives) {
    if (archives > deepest_submitted_archive) {
      gathered_.faults.push_back(fmt::format("{}: archives are nested deeper than the limit of {}",
                                             name.filename().native(), deepest_submitted_archive));
      return;
    }
    const fs::path folder = scratch_ / std::to_string(entries_);
    try {
      for (const std::string& link : extract_archive(file, folder, limits_)) {
        fs::path place = folder;
        const auto leads_into_litter = [&](const fs::path& part) {
          return is_litter(place /= part);
        };
        if (std::ranges::none_of(fs::path(link).relative_path(), leads_into_litter))
          note_link(link);
      }
    } catch (const BadArchive& fault) {
      gathered_.faults.push_back(
          replace_all(fault.what(), file.filename().native(), name.filename().native()));
      charge_for(folder);
      return;
    }
    charge_for(folder);
    add_folder(folder, name.parent_path() / bare_stem(name), fs::canonical(folder), archives);
  }

  // A student's archives share one allowance, however many there are.
  void charge_for(const fs::path& folder) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      limits_.entries -= std::min<std::size_t>(limits_.entries, 1);
      if (!entry.is_symlink() && entry.is_regular_file()) {
        limits_.size.count -= std::min(limits_.size.count, entry.file_size());
      }
    }
  }

  GatheredFiles& gathered_;
  fs::path scratch_;
  ArchiveLimits limits_ = student_archive_limits;
  std::size_t entries_ = 0;
};

}  // namespace

GatheredFiles gather_files(const HandIn& hand_in, const fs::path& scratch,
                           std::span<const std::string> problem_names) {
  GatheredFiles gathered;
  Gatherer gatherer(gathered, scratch);
  try {
    for (const SubmittedFile& file : undo_numbering(hand_in.files, problem_names, gathered)) {
      gatherer.add(file.location, file.name, file.location, 0);
    }
  } catch (const LimitExceeded& limit) {
    return {.faults = {limit.what()}};
  }
  return gathered;
}

}  // namespace judge
