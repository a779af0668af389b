#include "render/output_file.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace judge {
namespace {

std::string written_output_key(std::string_view digest) {
  return Key("written output 1").add("content", digest).digest();
}

// A PDF ends with what it says of itself. A viewer that saves notes in one adds a second ending.
bool is_untouched_statement_pdf(const fs::path& file) {
  constexpr Bytes largest = mib(256);
  if (fs::file_size(file) > largest.count) return false;
  const std::string pdf = read_file(file, largest);
  const std::size_t creator = pdf.rfind("/Creator");
  return creator != std::string::npos &&
         std::string_view(pdf).substr(creator).starts_with("/Creator (judge statement)") &&
         pdf.find("startxref") == pdf.rfind("startxref") && pdf.rfind("startxref") > creator;
}

// Going by the content where it can tell, since the cache may be gone.
bool is_earlier_output(const Cache& cache, const fs::path& file, OutputKind kind) {
  using namespace std::string_view_literals;
  const Fd opened = Fd::open(file);
  const std::string start = opened.read(kib(1));
  switch (kind) {
    case OutputKind::zip:
      // Our entries are streamed, which is bit 3 of their flags, and have no date.
      return start.size() > 14 && start.starts_with("PK\3\4") && (start[6] & 8) != 0 &&
             start.substr(10, 4) == "\0\0\x21\0"sv;
    case OutputKind::junit:
      return start.starts_with("<?xml version=\"1.0\"?>\n<testsuites tests=");
    case OutputKind::verification_page:
      return start.find("default-src 'none'") != std::string::npos &&
             start.find("<title>Verification</title>") != std::string::npos;
    case OutputKind::statement_page:
      return start.find(R"(<meta name="generator" content="judge statement">)") !=
             std::string::npos;
    case OutputKind::statement_pdf:
      if (is_untouched_statement_pdf(file)) return true;
      // A statement that came as a PDF is only copied, and has no mark.
      [[fallthrough]];
    default:
      return cache.recall(written_output_key(sha256(opened))).has_value();
  }
}

}  // namespace

void require_replaceable(const Cache& cache, const fs::path& file, OutputKind kind,
                         std::span<const fs::path> inputs) {
  if (!file.has_filename()) throw Error("\"{}\" names no file; name one to write", file.native());
  if (!fs::exists(fs::symlink_status(file))) return;
  if (!fs::is_regular_file(file)) {
    throw Error("{}: is there already, and is no ordinary file; name a file to write",
                file.native());
  }
  const auto holds_it = [&](const fs::path& input) {
    return fs::exists(input) && is_within(fs::canonical(file), fs::canonical(input));
  };
  const auto is_it = [&](const fs::path& input) {
    return fs::exists(input) && fs::equivalent(input, file);
  };
  if (std::ranges::any_of(inputs, is_it)) {
    throw Error("{}: is what this command reads; write to another file", file.native());
  }
  // An empty file is a name that a script has reserved, unless it is part of an input.
  if (fs::is_empty(file) && std::ranges::none_of(inputs, holds_it)) return;
  if (is_earlier_output(cache, file, kind)) return;
  throw Error(
      "{}: is there already, and this command did not write it; remove it, or write to "
      "another file",
      file.native());
}

void write_output(Cache& cache, const fs::path& file, OutputKind kind, std::string_view content) {
  require_replaceable(cache, file, kind);
  write_file(file, content);
  if (kind == OutputKind::picture || kind == OutputKind::statement_pdf) {
    cache.remember(written_output_key(sha256(content)), "yes");
  }
}

}  // namespace judge
