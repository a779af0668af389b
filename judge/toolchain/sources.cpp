#include "toolchain/sources.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/library/directives.hpp"
#include "toolchain/project/c_source.hpp"
#include "toolchain/project/file_names.hpp"
#include "toolchain/project/notebook.hpp"

namespace judge {
namespace {

constexpr int deepest_source_folder = 32;

bool is_compiled(const fs::path& file) { return is_binary_program(Fd::open(file)); }

template <typename Read>
auto as_jurys_fault(const fs::path& location, const Read& read) {
  try {
    return read();
  } catch (const Unbuildable& fault) {
    throw Error("{}: {}", location.native(), fault.what());
  }
}

class SourceLister {
 public:
  /// With `confine_to`, every link must lead to somewhere within that folder.
  explicit SourceLister(std::optional<fs::path> confine_to) : confine_to_(std::move(confine_to)) {}

  Locations list(const fs::path& location) && {
    if (!fs::is_directory(location)) return {{location.filename(), location}};
    add_folder(location, "", 0);
    return std::move(files_);
  }

 private:
  void add_folder(const fs::path& folder, const fs::path& name, int depth) {
    if (depth > deepest_source_folder) {
      throw Unbuildable("the source's folders are nested more than {} deep, or a link loops",
                        deepest_source_folder);
    }
    for (const fs::directory_entry& entry : list_folder(folder)) {
      const fs::path& path = entry.path();
      if (is_source_litter(path) || (confine_to_ ? is_litter(path) : path.filename() == "venv")) {
        continue;
      }
      const fs::path inner = name / path.filename();
      if (++entries_ > most_source_files) {
        throw Unbuildable("the source has more than {} files", most_source_files);
      }
      if (entry.is_symlink()) check_link(path, inner);
      if (entry.is_directory()) add_folder(path, inner, depth + 1);
      // A binary left beside the sources is not code, and does not count against the limits.
      if (entry.is_regular_file() && !(confine_to_ && is_compiled(path))) files_[inner] = path;
    }
  }

  void check_link(const fs::path& link, const fs::path& name) const {
    std::error_code dangling;
    const fs::path target = fs::canonical(link, dangling);
    if (dangling || (confine_to_ && !is_within(target, *confine_to_))) {
      throw Unbuildable("{} is a link to something that is not part of the program", name.native());
    }
  }

  std::optional<fs::path> confine_to_;
  Locations files_;
  std::size_t entries_ = 0;
};

// A link may give a test a header's name.
bool is_header_within(const fs::path& file, const fs::path& folder) {
  const fs::path real = fs::canonical(file);
  return is_header(real) && is_within(real, fs::canonical(folder));
}

// Only headers, and only from the file's own folder downwards: never tests or other programs.
Locations with_its_headers(const fs::path& file, bool is_confined) {
  Locations files{{file.filename(), file}};
  const fs::path folder = fs::absolute(file).parent_path();
  for (std::vector<fs::path> waiting = {file.filename()}; !waiting.empty();) {
    const fs::path includer = waiting.back();
    waiting.pop_back();
    const std::string text =
        without_byte_order_mark(Fd::open(files.at(includer)).read(most_source_bytes));
    // Lines in comments count too: the keys of generated data cover the files that are taken.
    for (const auto& [written, is_quoted] : include_lines(text)) {
      const fs::path name = (includer.parent_path() / written).lexically_normal();
      std::error_code left_to_the_compiler;
      if (!is_quoted || name.is_absolute() || name.native().starts_with('.') || !is_header(name) ||
          files.contains(name) || !fs::is_regular_file(folder / name, left_to_the_compiler) ||
          (is_confined && !is_header_within(folder / name, folder))) {
        continue;
      }
      files[name] = folder / name;
      waiting.push_back(name);
    }
  }
  return files;
}

void fill_in_constants(SourceFiles& files, const std::map<std::string, std::string>& constants) {
  if (constants.empty()) return;
  for (auto& [name, file] : files) {
    const bool is_binary = file.content.find('\0') != std::string::npos;
    if (!is_binary) file.content = expand_constants(file.content, constants);
  }
}

}  // namespace

bool is_source_litter(const fs::path& name) {
  return is_clutter(name) ||
         name_matches(name, {"CMakeFiles", "cmake-build-*", "*.dSYM", "a.out", "*.o", "*.obj",
                             "*.exe", "*.pdb", "*.ilk", "*.gch", "*.class", "*.pyc"});
}

void clean_source_text(std::string& text) {
  text = without_byte_order_mark(text);
  if (text.find('\r') != std::string::npos) text = replace_all(text, "\r\n", "\n");
}

void check_source_size(Bytes size) {
  if (size > most_source_bytes) {
    throw Unbuildable("the source is larger than {}", to_string(most_source_bytes));
  }
}

void check_code_limit(const SourceFiles& files, const BuildRequest& request) {
  Bytes size;
  for (const auto& [name, file] : files) size.count += file.content.size();
  if (request.code_limit && size > *request.code_limit) {
    throw Unbuildable("the source is {}, and the problem's limit is {}", to_string(size),
                      to_string(*request.code_limit));
  }
}

std::vector<fs::path> quoted_includes(std::string_view text) {
  std::vector<fs::path> names;
  int depth_in_if_0 = 0;
  for (const Directive& line : directives_in(text).lines) {
    if (depth_in_if_0 > 0) {
      if (line.opens_condition()) ++depth_in_if_0;
      if (line.name == "endif" || (depth_in_if_0 == 1 && line.opens_other_branch()))
        --depth_in_if_0;
    } else if (line.name == "if" && line.arguments.size() == 1 && line.arguments[0] == "0") {
      depth_in_if_0 = 1;
    } else if (line.included && line.included->is_quoted()) {
      names.emplace_back(line.included->name());
    }
  }
  return names;
}

bool is_header(const fs::path& name) {
  return name_matches(name, {"*.h", "*.hpp", "*.hh", "*.hxx", "*.h++", "*.tpp", "*.ipp", "*.inl"});
}

Locations locate_own_files(const BuildRequest& request) {
  std::error_code missing;
  const fs::path real = fs::canonical(request.source, missing);
  if (missing) throw Error("cannot read {}: {}", request.source.native(), missing.message());
  if (!request.is_jury && fs::is_regular_file(real) && is_compiled(real)) {
    throw Error("{}: is a compiled program; give its source file", request.source.native());
  }
  const bool with_headers = (request.is_jury || request.is_users_own) && !fs::is_directory(real);
  return with_headers ? with_its_headers(request.source, !request.is_jury)
                      : SourceLister(request.is_jury ? std::nullopt : std::optional(real))
                            .list(request.source);
}

SourceFiles read_own_files(const BuildRequest& request) {
  Locations locations = locate_own_files(request);
  SourceFiles files;
  // Beside a package's own program, a notebook is its documentation.
  if (!request.is_jury || locations.size() == 1) {
    std::erase_if(locations, [&](const auto& file) {
      const auto& [name, location] = file;
      if (!is_notebook(name)) return false;
      files[script_name_of(name)] = {notebook_code(name, Fd::open(location))};
      return true;
    });
  }
  SourceFiles others = read_files(locations);
  others.merge(files);
  files = std::move(others);
  check_code_limit(files, request);
  if (request.is_jury) fill_in_constants(files, request.constants);
  return files;
}

SourceFiles read_files(const Locations& locations) {
  SourceFiles files;
  Bytes size;
  for (const auto& [name, location] : locations) {
    const Fd opened = Fd::open(location);
    size = size + opened.size();
    check_source_size(size);
    files[name] = {opened.read(opened.size()), is_executable(location)};
  }
  return files;
}

Locations list_own_files(const fs::path& folder) {
  return SourceLister(fs::canonical(folder)).list(folder);
}

Locations list_jurys_files(const fs::path& folder) {
  return as_jurys_fault(folder, [&] { return SourceLister(std::nullopt).list(folder); });
}

const fs::path* includes_for(const Language& language,
                             const std::map<std::string, fs::path>& includes) {
  for (const std::string& code : Words{language.code, language.family, "default"}) {
    if (const auto folder = includes.find(code); folder != includes.end()) return &folder->second;
  }
  return nullptr;
}

void lay_over(SourceFiles& files, const fs::path& location,
              const std::map<std::string, std::string>& constants) {
  SourceFiles added =
      as_jurys_fault(location, [&] { return read_files(list_jurys_files(location)); });
  fill_in_constants(added, constants);
  added.merge(files);
  files = std::move(added);
}

}  // namespace judge
