// Reads a program's files into memory, once, so that what is hashed is what is compiled.
#pragma once

#include <map>
#include <string>

#include "toolchain/toolchain.hpp"

namespace judge {

/// The source is at fault. Toolchain::build turns this into a Build with no program.
class Unbuildable : public Error {
  using Error::Error;
};

struct SourceFile {
  std::string content;
  bool executable = false;
};

/// By relative name. No part of a name starts with a dot, unless it is a lone file's.
using SourceFiles = std::map<std::string, SourceFile>;

constexpr std::size_t most_source_files = 5000;
constexpr Bytes most_source_bytes = mib(32);

/// The source's own files, without editors' and compilers' litter, and with a notebook as its code.
/// Throws Unbuildable if they are too many or too large, or if a contestant's link leaves its
/// folder.
SourceFiles read_own_files(const BuildRequest& request);

/// Where files are, by their names in a program.
using Locations = std::map<std::string, fs::path>;

/// The same files unread.
Locations locate_own_files(const BuildRequest& request);
/// Likewise for a folder of a contestant's or of the jury's.
Locations list_own_files(const fs::path& folder);
Locations list_jurys_files(const fs::path& folder);
SourceFiles read_files(const Locations& locations);

/// Both throw Unbuildable if the source is too large: for the judge, or for the problem.
void check_source_size(Bytes size);
void check_code_limit(const SourceFiles& files, const BuildRequest& request);

/// The folder among `includes` that is laid over programs in that language, or null.
const fs::path* includes_for(const Language& language,
                             const std::map<std::string, fs::path>& includes);

/// Lays a jury's file, or a folder's content, over `files`, with the constants filled in.
void lay_over(SourceFiles& files, const fs::path& location,
              const std::map<std::string, std::string>& constants);

/// The names in `#include "name"` lines, other than those in comments or under `#if 0`.
std::vector<fs::path> quoted_includes(std::string_view text);

/// Removes a byte-order mark, and the carriage returns that end lines.
void clean_source_text(std::string& text);

/// Whether a file or folder of that name is hidden, or was left by a compiler.
bool is_source_litter(const fs::path& name);
bool is_header(const fs::path& name);

}  // namespace judge
