#include "judging/assignment/checks/names/name_finder.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "toolchain/project/c_source.hpp"
#include "toolchain/sources.hpp"

namespace judge {
namespace {

// Teachers write "sort()", ".sort" and "java.util.*" too.
std::string_view without_decoration(std::string_view name) {
  for (const std::string_view ending : {"()", ".*", "::*"}) {
    if (name.size() > ending.size() && name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  if (name.starts_with("import ")) name = trim(name.substr(name.find(' ')));
  return name;
}

std::optional<std::string_view> header_named(std::string_view name) {
  if (name.starts_with("#include")) name = trim(name.substr(std::string_view("#include").size()));
  const bool is_quoted = name.size() > 2 && ((name.front() == '<' && name.back() == '>') ||
                                             (name.front() == '"' && name.back() == '"'));
  if (is_quoted) return name.substr(1, name.size() - 2);
  // These are the names of headers and of nothing in them.
  const bool is_only_header = is_listed(
      name, "algorithm cctype cmath cstdio cstdlib cstring functional iomanip numeric sstream");
  return is_header(name) || is_only_header ? std::optional(name) : std::nullopt;
}

// <cstring> and <string.h> declare the same.
bool is_same_header(std::string_view one, std::string_view other) {
  const auto wraps = [](std::string_view cpp, std::string_view c) {
    return cpp.starts_with('c') && std::string(cpp.substr(1)) + ".h" == c;
  };
  return one == other || wraps(one, other) || wraps(other, one);
}

bool has_parts(const FullName& whole, const FullName& parts) {
  return !std::ranges::search(whole, parts).empty();
}

bool stands_for(const NameUse& use, const FullName& name) {
  if (use.owner != NameUse::Owner::library) return false;
  if (name.size() == 1 && use.word == name.front()) return true;
  const auto is_meant = [&](const FullName& meaning) { return has_parts(meaning, name); };
  const auto is_guessed = [&](const FullName& guess) {
    return has_parts(guess, name) && (name.back() == use.word || !use.is_built_in);
  };
  return std::ranges::any_of(use.meanings, is_meant) ||
         std::ranges::any_of(use.guesses, is_guessed);
}

std::vector<TokenisedFile> code_files_of(const NameFinder::Texts& texts, Syntax syntax) {
  std::vector<TokenisedFile> files;
  files.reserve(texts.size());
  for (const auto& [name, text] : texts) files.push_back({name, Tokens(text, syntax)});
  return files;
}

bool is_constant_name(std::string_view name) {
  return std::ranges::none_of(name, [](unsigned char c) { return std::islower(c) != 0; });
}

}  // namespace

NameFinder::NameFinder(const Texts& texts, const Texts& provided, Syntax syntax)
    : texts_(texts),
      syntax_(syntax),
      files_(code_files_of(texts, syntax)),
      uses_(syntax == Syntax::python
                ? python_name_uses(files_)
                : c_like_name_uses(files_, code_files_of(provided, syntax), syntax)) {}

std::optional<CodePlace> NameFinder::find(std::string_view name) const {
  if (syntax_ == Syntax::c || syntax_ == Syntax::cpp) {
    if (const auto header = header_named(name)) return find_header(*header);
  }
  const Tokens written(without_decoration(name), syntax_);
  const bool is_member = written[0].text == ".";
  std::size_t end = is_member ? 1 : 0;
  const FullName parts = read_full_name(written, end);
  if (parts.empty() || end < written.size()) return find_phrase(written);
  const auto use = std::ranges::find_if(uses_, [&](const NameUse& candidate) {
    return stands_for(candidate, parts) && (candidate.is_member || !is_member);
  });
  if (use == uses_.end()) return std::nullopt;
  return CodePlace{files_[use->file].name, use->line};
}

bool NameFinder::defines(std::string_view name) const {
  const std::string_view word = without_decoration(name);
  return std::ranges::any_of(uses_, [&](const NameUse& use) {
    return use.word == word &&
           (use.owner == NameUse::Owner::own_definition ||
            (use.owner == NameUse::Owner::own_variable && is_constant_name(word)));
  });
}

std::optional<CodePlace> NameFinder::find_header(std::string_view header) const {
  for (const TokenisedFile& file : files_) {
    const auto lines = split(texts_.at(file.name), '\n');
    for (std::size_t place = 0; place < file.tokens.size(); place = file.tokens.next_line(place)) {
      const Token& first = file.tokens[place];
      if (first.text != "#") continue;
      for (const auto& [written, is_quoted] : include_lines(lines[first.line - 1])) {
        const bool brings_all = written == "bits/stdc++.h" && !is_header(header);
        if (is_same_header(lowercase(written), lowercase(header)) || brings_all) {
          return CodePlace{file.name, first.line};
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<CodePlace> NameFinder::find_phrase(const Tokens& phrase) const {
  for (const TokenisedFile& file : files_) {
    for (std::size_t place = 0; place < file.tokens.size(); ++place) {
      std::size_t same = 0;
      while (same < phrase.size() && file.tokens[place + same].text == phrase[same].text) ++same;
      if (same > 0 && same == phrase.size()) return CodePlace{file.name, file.tokens[place].line};
    }
  }
  return std::nullopt;
}

}  // namespace judge
