#include "judging/assignment/calls/c_files.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/leading_headers.hpp"
#include "toolchain/project/c_source.hpp"

namespace judge::calls {
namespace {

struct StandardHeader {
  std::string_view name;
  /// Separated by spaces. Those of C++ that a call may use without "std::" come first.
  std::string_view usable_bare;
  std::string_view others;

  bool is_cpp() const { return !name.ends_with(".h"); }
};

constexpr auto standard_headers = std::to_array<StandardHeader>({
    {"stdbool.h", "", "bool true false"},
    {"stddef.h", "", "NULL size_t ptrdiff_t"},
    {"stdint.h", "",
     "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t SIZE_MAX "
     "INT32_MAX INT32_MIN INT64_MAX INT64_MIN UINT32_MAX UINT64_MAX"},
    {"limits.h", "", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN ULONG_MAX"},
    {"stdio.h", "",
     "printf sprintf snprintf fprintf puts putchar scanf sscanf fgets fopen fclose "
     "FILE EOF stdin stdout stderr"},
    {"stdlib.h", "", "malloc calloc realloc free abs labs atoi atol atof qsort rand srand"},
    {"string.h", "",
     "strlen strnlen strcmp strncmp strcpy strncpy strcat strncat strchr strrchr "
     "strstr strspn strcspn strdup memcmp memcpy memmove memset memchr"},
    {"ctype.h", "", "isalpha isdigit isalnum isspace isupper islower ispunct toupper tolower"},
    {"math.h", "", "sqrt pow exp log sin cos fabs floor ceil round isnan isinf M_PI NAN INFINITY"},
    {"string", "string to_string", ""},
    {"string_view", "string_view", ""},
    {"vector", "vector", ""},
    {"array", "array", ""},
    {"list", "list", ""},
    {"deque", "deque", ""},
    {"set", "set multiset", ""},
    {"map", "map multimap", ""},
    {"unordered_set", "unordered_set", ""},
    {"unordered_map", "unordered_map", ""},
    {"stack", "stack", ""},
    {"queue", "queue priority_queue", ""},
    {"utility", "pair make_pair", "move swap"},
    {"tuple", "tuple make_tuple", "tie"},
    {"optional", "optional nullopt", ""},
    {"memory", "unique_ptr shared_ptr make_unique make_shared", ""},
    {"functional", "", "function greater less"},
    {"limits", "numeric_limits", ""},
    {"algorithm", "", "sort is_sorted reverse find count equal min max min_element max_element"},
    {"numeric", "", "accumulate iota"},
    {"iostream", "cin cout cerr endl", ""},
    {"sstream", "stringstream istringstream ostringstream", ""},
    {"fstream", "ifstream ofstream", ""},
});

Words names_in(const StandardHeader& header) {
  return split_words(fmt::format("{} {}", header.usable_bare, header.others));
}

// They stand at the top level of many files, and so say nothing of which one a call needs.
bool is_common_word(const std::string& word) {
  static const WordSet common = [] {
    WordSet words = identifiers_in(
        "auto char class const constexpr double enum float for if int long namespace new nullptr "
        "short signed sizeof static std struct typedef union unsigned using void");
    for (const StandardHeader& header : standard_headers) {
      for (const std::string& name : names_in(header)) words.insert(name);
    }
    return words;
  }();
  return common.contains(word);
}

void gather_includes(const Unit& unit, const std::string& name, std::set<std::string>& reach) {
  if (!unit.files.contains(name) || !reach.insert(name).second) return;
  for (const fs::path& written : quoted_includes(unit.files.at(name).content))
    gather_includes(unit, (fs::path(name).parent_path() / written).lexically_normal(), reach);
}

bool share_a_word(const WordSet& one, const WordSet& other) {
  return std::ranges::any_of(one, [&](const std::string& word) { return other.contains(word); });
}

}  // namespace

CFiles::CFiles(const Unit& unit) : unit_(unit) {
  for (const auto& [name, content] : unit.files) {
    const bool is_source =
        extension_in(*unit.language, name) || std::ranges::count(unit.sources, name) > 0;
    if ((!is_source && !is_header(name)) || name.starts_with("__headers__")) continue;
    File& file = files_[name];
    file.code = scan_source(content.content, Syntax::cpp).code;
    COutline outline = outline_c(file.code);
    file.is_source = is_source;
    file.has_main = !outline.mains.empty();
    file.functions = std::move(outline.functions);
    read_top_level(file);
    gather_includes(unit, name, file.reach);
  }
  // A header may end by including the source with its templates.
  for (const auto& [name, file] : files_) {
    for (const std::string& included : is_header(name) ? file.reach : std::set<std::string>()) {
      if (files_.contains(included)) files_.at(included).is_source = false;
    }
  }
}

// The top level is outside all brackets, but for those of a namespace or an enumeration.
void CFiles::read_top_level(File& file) {
  int depth = 0;
  bool opens_scope = false;
  bool is_static = false;
  bool is_friend = false;
  std::string_view before;
  CodeTokens tokens(file.code);
  for (auto token = tokens.next(); !token.empty(); before = token, token = tokens.next()) {
    if (token == "(" || (token == "{" && (depth > 0 || !opens_scope))) ++depth;
    if ((token == ")" || token == "}") && depth > 0) --depth;
    if (token == ";" || token == "{" || token == "(") opens_scope = is_static = is_friend = false;
    is_friend = is_friend || token == "friend";
    if ((depth == 0 || is_friend) && before != ":") {
      if (token == "operator") file.overloads.push_back(fmt::format("operator{}", tokens.peek()));
      if (tokens.peek() == "(" && is_identifier_letter(token.front()))
        file.overloads.emplace_back(token);
    }
    if (depth > 0 || !is_identifier_letter(token.front())) continue;
    opens_scope = opens_scope || token == "namespace" || token == "enum" || token == "extern";
    is_static = is_static || token == "static";
    file.top_level_words.emplace(token);
    if (token == "class" || token == "struct") file.names.emplace(tokens.peek());
    const bool ends_name = tokens.peek().find_first_of(";=,[") == 0;
    // As in `using std::vector;` and `int limit = MOST;`, these are defined elsewhere.
    if (!ends_name || before == ":" || before == "=" || token == "std") continue;
    file.names.emplace(token);
    if (is_static) file.statics.emplace(token);
  }
}

bool CFiles::defines(const std::string& word) const {
  return std::ranges::any_of(files_, [&](const auto& file) {
    return file.second.functions.contains(word) || file.second.names.contains(word);
  });
}

bool CFiles::has_function(std::string_view name) const {
  return std::ranges::any_of(
      files_, [&](const auto& file) { return judge::has_function(file.second.code, name); });
}

bool CFiles::is_only_a_program(const std::string& name) const {
  const File& program = files_.at(name);
  const auto is_operator = [](const std::string& word) { return !is_identifier_letter(word[0]); };
  return program.has_main && std::ranges::none_of(program.functions, is_operator) &&
         std::ranges::none_of(files_, [&](const auto& other) {
           return other.first != name &&
                  share_a_word(program.functions, identifiers_in(other.second.code));
         });
}

Words CFiles::roots_for(const WordSet& words, CLayout layout) const {
  Words roots;
  WordSet seen;
  const auto add = [&](const std::string& name) {
    const std::set<std::string>& reach = files_.at(name).reach;
    const auto reaches_it = [&](const auto& root) { return files_.at(root).reach.contains(name); };
    if (std::ranges::any_of(roots, reaches_it)) return;
    std::erase_if(roots, [&](const std::string& root) { return reach.contains(root); });
    roots.push_back(name);
    for (const std::string& included : reach) {
      if (files_.contains(included)) seen.merge(WordSet(files_.at(included).top_level_words));
    }
  };
  const bool takes_sources = layout != CLayout::headers_only;
  for (const auto& [name, file] : files_) {
    if (file.is_source && takes_sources &&
        (layout == CLayout::all_sources || share_a_word(file.functions, words))) {
      add(name);
    }
  }
  for (const bool wants_header : {true, false}) {
    for (const auto& [name, file] : files_) {
      const auto is_news = [&, &file = file](const std::string& word) {
        return file.top_level_words.contains(word) && !seen.contains(word) &&
               (!is_common_word(word) || defines(word));
      };
      const bool is_candidate = wants_header ? is_header(name) : file.is_source && takes_sources;
      if (is_candidate && std::ranges::any_of(words, is_news)) add(name);
    }
  }
  return roots;
}

CFiles::Choice CFiles::choose(const WordSet& words, CLayout layout) const {
  Choice choice{.included = roots_for(words, layout)};
  for (const std::string& root : choice.included) {
    for (const std::string& name : files_.at(root).reach) {
      choice.left_out.push_back(name);
      for (const IncludeLine& line : include_lines(unit_.files.at(name).content))
        choice.includes_whole_library |= line.written == whole_standard_library;
    }
  }
  for (const auto& [name, file] : files_) {
    // What it includes is compiled with it or not at all.
    const bool includes_source = std::ranges::any_of(file.reach, [&, &name = name](const auto& it) {
      return it != name && files_.contains(it) && files_.at(it).is_source &&
             std::ranges::count(choice.left_out, it) == 0;
    });
    if (is_only_a_program(name) && !includes_source) choice.left_out.push_back(name);
  }
  return choice;
}

CCode CFiles::code_of(const std::set<std::string>& names) const {
  CCode code;
  for (const std::string& name : names) {
    const File& file = files_.at(name);
    code.text += file.code + "\n";
    code.names.merge(WordSet(file.names));
    code.overloads.insert(file.overloads.begin(), file.overloads.end());
    code.has_statics = code.has_statics || file.top_level_words.contains("static");
  }
  return code;
}

bool CFiles::headers_suffice(const WordSet& words) const {
  std::set<std::string> headers;
  for (const std::string& root : roots_for(words, CLayout::headers_only))
    headers.merge(std::set(files_.at(root).reach));
  std::set<std::string> needed;
  for (const std::string& root : roots_for(words, CLayout::needed_sources)) {
    std::set<std::string> seen;
    std::set<std::string> unseen;
    for (const std::string& name : files_.at(root).reach) {
      if (!files_.contains(name)) return false;
      (headers.contains(name) ? seen : unseen).insert(name);
      needed.insert(name);
    }
    if (!unseen.empty() && adds_to_meaning(code_of(unseen), code_of(seen), words)) return false;
  }
  if (headers.empty() || needed == headers || !std::ranges::includes(needed, headers)) return false;
  // Two sources may each have a function of one name.
  std::erase_if(needed, [&](const std::string& name) { return headers.contains(name); });
  return !adds_to_meaning(code_of(needed), code_of(headers), words);
}

std::string CFiles::include_lines_for(const Words& included, const WordSet& words) const {
  std::string text;
  WordSet taken;
  for (const std::string& name : included) {
    std::string afterwards;
    for (const std::string& variable : files_.at(name).statics) {
      if (taken.insert(variable).second || words.contains(variable)) continue;
      text += fmt::format("#define {0} {0}_{1}\n", variable, &name - included.data());
      afterwards += fmt::format("#undef {}\n", variable);
    }
    text += fmt::format("#include \"{}\"\n{}", name, afterwards);
  }
  return text;
}

std::string CFiles::library_lines(const WordSet& words, const WordSet& bare_words) const {
  const bool is_cpp = unit_.language->family == "cpp";
  std::string includes;
  std::string usings;
  for (const StandardHeader& header : standard_headers) {
    if (header.is_cpp() && !is_cpp) continue;
    const Words usable_bare = split_words(header.usable_bare);
    bool is_needed = false;
    for (const std::string& name : names_in(header)) {
      const bool is_bare = bare_words.contains(name) && !defines(name);
      const bool is_usable = is_bare && std::ranges::count(usable_bare, name) > 0;
      if (is_usable) usings += fmt::format("using std::{};\n", name);
      is_needed =
          is_needed || is_usable || (is_bare && !header.is_cpp()) || words.contains("std::" + name);
    }
    if (is_needed) includes += fmt::format("#include <{}>\n", header.name);
  }
  return includes + usings;
}

Words CFiles::redefined_functions() const {
  Words names;
  for (const auto& [name, file] : files_)
    std::ranges::copy_if(file.functions, std::back_inserter(names), is_common_word);
  return names;
}

}  // namespace judge::calls
