#include "base/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <clocale>
#include <map>
#include <memory>
#include <set>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

using ArchiveHandle = std::unique_ptr<archive, decltype(&archive_free)>;
using ArchiveBuffer = std::array<char, kib(64).count>;

// libarchive converts names to and from the thread's locale, which would otherwise be ASCII.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

std::string_view archive_failure(archive* handle) {
  const char* text = archive_error_string(handle);
  return text != nullptr ? trim(text) : "it is damaged";
}

std::string repaired_part(std::string_view part) {
  if (part == "..") return "__";
  if (part.size() <= NAME_MAX) return std::string(part);
  return shorten(part, 200) + sha256(part).substr(0, 8) +
         shorten(fs::path(part).extension().native(), 10);
}

// Links are made last, so no file is ever written through one.
class Extraction {
 public:
  Extraction(const fs::path& file, const fs::path& folder, const ArchiveLimits& limits)
      : name_(file.filename()), file_(Fd::open(file)), limits_(limits) {
    fs::create_directories(folder);
    folder_ = fs::canonical(folder);
    // Naming the formats keeps the rest, and the XML library that they need, out of the program.
    for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                               archive_read_support_format_7zip, archive_read_support_format_rar,
                               archive_read_support_format_rar5, archive_read_support_filter_gzip,
                               archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                               archive_read_support_filter_zstd}) {
      support(reader_.get());
    }
  }

  std::vector<std::string> run() {
    if (archive_read_open_fd(reader_.get(), file_.number(), kib(64).count) != ARCHIVE_OK) damaged();
    archive_entry* entry = nullptr;
    for (int status = 0;
         (status = archive_read_next_header(reader_.get(), &entry)) != ARCHIVE_EOF;) {
      if (status != ARCHIVE_OK && status != ARCHIVE_WARN) damaged();
      count_entry();
      extract(entry);
    }
    make_links();
    return left_out_;
  }

 private:
  [[noreturn]] void refuse(std::string_view why) const { throw BadArchive("{}: {}", name_, why); }
  [[noreturn]] void damaged() const {
    refuse(fmt::format("cannot be unpacked ({})", archive_failure(reader_.get())));
  }

  void count_entry() {
    if (++entries_ > limits_.entries) {
      refuse(fmt::format("holds more than the limit of {} files and folders", limits_.entries));
    }
  }

  void check_room(std::uint64_t more) const {
    if (more > limits_.size.count - written_) {
      refuse(fmt::format("unpacks to more than the limit of {}", to_string(limits_.size)));
    }
  }

  // Tells a name that cannot be a file's from a failure of the disk.
  void check_made(int result, const fs::path& name) const {
    if (result >= 0) return;
    for (const int cause : {EEXIST, EISDIR, ENOTDIR, ENOENT, ENAMETOOLONG, EMLINK}) {
      if (errno != cause) continue;
      refuse(fmt::format("cannot unpack \"{}\": {}", shorten(name.native(), 200),
                         std::generic_category().message(cause)));
    }
    throw_errno("write", (folder_ / name).native());
  }

  // libarchive withholds a name that claims to be UTF-8 and is not. It stands in the entry's local
  // header, which has just been read.
  std::string withheld_zip_name() const {
    constexpr std::size_t fixed_size = 30;
    const auto end = static_cast<std::uint64_t>(archive_filter_bytes(reader_.get(), 0));
    std::string before(std::min(end, kib(8).count), '\0');
    file_.read_at(end - before.size(), before);
    const std::string_view header =
        std::string_view(before).substr(std::min(before.rfind("PK\3\4"), before.size()));
    if (header.size() <= fixed_size) refuse("has a file whose name is damaged");
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(header[at]); };
    const std::string_view name = header.substr(fixed_size, byte(26) + 256 * byte(27));
    return std::string(name.substr(0, name.find('\0')));
  }

  // A zip's names are in code page 437 unless it says otherwise, but many are UTF-8 unannounced.
  std::string stored_name(archive_entry* entry) const {
    const char* stored = archive_entry_pathname(entry);
    const bool is_zip = archive_format(reader_.get()) == ARCHIVE_FORMAT_ZIP;
    if (stored == nullptr && !is_zip) refuse("has a file whose name is damaged");
    if (!is_zip) return stored;
    if (stored == nullptr) return as_utf8(withheld_zip_name());
    return is_utf8(stored) ? stored : replace_all(to_utf8(stored, "CP437"), "\\", "/");
  }

  fs::path safe_name(std::string_view stored) const {
    fs::path name;
    std::size_t depth = 0;
    for (const std::string_view part : split(stored, '/')) {
      if (part.empty() || part == ".") continue;
      const bool is_too_deep = ++depth > limits_.depth;
      if (limits_.repairs_names) {
        name = (is_too_deep ? name.parent_path() : name) / repaired_part(part);
      } else if (part == "..") {
        refuse(fmt::format("\"{}\" leads out of the archive", shorten(stored, 200)));
      } else if (is_too_deep) {
        refuse(fmt::format("has folders nested deeper than the limit of {}", limits_.depth));
      } else {
        name /= part;
      }
    }
    return name;
  }

  void make_folder(const fs::path& name, bool is_implied) {
    if (name.empty() || !folders_.insert(name.native()).second) return;
    if (is_implied) count_entry();
    make_folder(name.parent_path(), true);
    check_made(mkdir((folder_ / name).c_str(), 0777), name);
  }

  void extract(archive_entry* entry) {
    const fs::path name = safe_name(stored_name(entry));
    if (name.empty()) return;
    if (archive_entry_is_encrypted(entry) != 0) refuse("is protected by a password");
    make_folder(name.parent_path(), true);
    if (const char* original = archive_entry_hardlink(entry)) {
      make_hard_link(name, safe_name(original));
    } else if (archive_entry_filetype(entry) == AE_IFDIR) {
      make_folder(name, false);
    } else if (archive_entry_filetype(entry) == AE_IFREG) {
      write_content(entry, name);
    } else if (const char* target = archive_entry_symlink(entry); target && *target != '/') {
      links_[name] = target;
    } else {
      left_out_.push_back(name);
    }
  }

  void make_hard_link(const fs::path& name, const fs::path& original) {
    const fs::path path = folder_ / name;
    const fs::path target = folder_ / original;
    std::error_code missing;
    // After `tar cf a.tar *.c main.c`, the second main.c is a link to the first.
    if (name == original || fs::equivalent(path, target, missing)) return;
    if (fs::is_directory(target, missing)) {
      refuse(fmt::format("\"{}\" is a hard link to a folder", shorten(name.native(), 200)));
    }
    check_made(link(target.c_str(), path.c_str()), name);
    check_room(fs::file_size(path));
    written_ += fs::file_size(path);
  }

  void write_content(archive_entry* entry, const fs::path& name) {
    check_room(archive_entry_size(entry));
    const mode_t mode = (archive_entry_perm(entry) & S_IXUSR) != 0 ? 0777 : 0666;
    const Fd file(open((folder_ / name).c_str(), O_CREAT | O_TRUNC | O_WRONLY | O_CLOEXEC, mode));
    check_made(file.number(), name);
    ArchiveBuffer buffer;
    while (const la_ssize_t count =
               archive_read_data(reader_.get(), buffer.data(), buffer.size())) {
      if (count < 0) damaged();
      // The size in the header may be missing or untrue.
      check_room(count);
      written_ += count;
      file.write({buffer.data(), static_cast<std::size_t>(count)});
    }
  }

  // Where a link leads depends on the other links, so all are made before any is followed.
  void make_links() {
    for (const auto& [name, target] : links_) {
      check_made(symlink(target.c_str(), (folder_ / name).c_str()), name);
    }
    std::vector<fs::path> stray;
    for (const auto& [name, target] : links_) {
      std::error_code dangling;
      const fs::path end = fs::canonical(folder_ / name, dangling);
      if (dangling || !is_within(end, folder_)) stray.push_back(name);
    }
    for (const fs::path& name : stray) {
      fs::remove(folder_ / name);
      left_out_.push_back(name);
    }
  }

  Utf8Locale locale_;
  std::string name_;
  Fd file_;
  fs::path folder_;
  ArchiveLimits limits_;
  ArchiveHandle reader_{archive_read_new(), archive_free};
  std::size_t entries_ = 0;
  std::uint64_t written_ = 0;
  std::set<std::string> folders_;
  std::map<fs::path, std::string> links_;
  std::vector<std::string> left_out_;
};

// False if the archive could not be written.
bool add_to_zip(archive* writer, const ZipEntry& entry) {
  const auto* path = std::get_if<fs::path>(&entry.content);
  const Fd content = path ? Fd::open(*path) : Fd::in_memory(std::get<std::string>(entry.content));
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                             archive_entry_free);
  archive_entry_set_pathname(header.get(), entry.name.c_str());
  archive_entry_set_mode(header.get(), AE_IFREG | (entry.executable ? 0755 : 0644));
  archive_entry_set_size(header.get(), static_cast<la_int64_t>(content.size().count));
  if (archive_write_header(writer, header.get()) < ARCHIVE_WARN) return false;
  ArchiveBuffer buffer;
  for (std::uint64_t at = 0; const std::size_t count = content.read_at(at, buffer); at += count) {
    if (archive_write_data(writer, buffer.data(), count) < 0) return false;
  }
  return true;
}

}  // namespace

bool is_archive(const fs::path& file) {
  const std::string name = lowercase(file.filename().native());
  constexpr std::array endings{".zip",    ".7z",      ".rar",    ".tar",    ".tgz",
                               ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst"};
  return std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); }) &&
         !fs::is_directory(file);
}

std::vector<std::string> extract_archive(const fs::path& file, const fs::path& folder,
                                         const ArchiveLimits& limits) {
  return Extraction(file, folder, limits).run();
}

std::vector<ZipEntry> zip_entries_of(const fs::path& folder, const std::string& prefix) {
  std::vector<ZipEntry> entries;
  for (const fs::directory_entry& found :
       fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
    if (!found.is_regular_file()) continue;
    entries.push_back({prefix + found.path().lexically_relative(folder).native(), found.path(),
                       is_executable(found.path())});
  }
  return entries;
}

void write_zip(const fs::path& file, std::vector<ZipEntry> entries) {
  std::ranges::sort(entries, {}, &ZipEntry::name);
  const auto twice = std::ranges::adjacent_find(entries, {}, &ZipEntry::name);
  if (twice != entries.end()) throw Error("{}: would hold {} twice", file.native(), twice->name);

  const Utf8Locale locale;
  AtomicFile staged(file);
  const ArchiveHandle writer(archive_write_new(), archive_free);
  archive_write_set_format_zip(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  const bool written =
      archive_write_open_fd(writer.get(), staged.fd().number()) == ARCHIVE_OK &&
      std::ranges::all_of(entries,
                          [&](const ZipEntry& entry) { return add_to_zip(writer.get(), entry); }) &&
      archive_write_close(writer.get()) == ARCHIVE_OK;
  if (!written) throw Error("cannot write {}: {}", file.native(), archive_failure(writer.get()));
  staged.commit();
}

}  // namespace judge
