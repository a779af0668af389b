#include <algorithm>
#include <map>
#include <set>

#include "judging/assignment/checks/names/uses.hpp"
#include "toolchain/project/python_source.hpp"

namespace judge {
namespace {

constexpr std::string_view python_keywords =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield";
constexpr std::string_view python_built_ins =
    "__name__ abs all any bin bool bytes chr dict divmod enumerate eval exit filter float format "
    "hex input int isinstance iter len list map max min next object open ord pow print range repr "
    "reversed round set sorted str sum super tuple type zip Exception IndexError KeyError "
    "TypeError ValueError ZeroDivisionError";
constexpr std::size_t most_wildcards = 16;

struct Binding {
  NameUse::Owner owner = NameUse::Owner::own_variable;
  /// For the top level, which runs in order: from which token on it holds.
  std::size_t from = 0;
  /// For the library's.
  FullName imported;
};

struct PythonScope {
  enum class Kind { module, function, klass };

  Kind kind = Kind::module;
  std::size_t parent = 0;
  /// That of its "def" or "class" line.
  std::size_t indent = 0;
  std::map<std::string_view, Binding> names;
};

/// What all of the submission's files know of each other.
struct PythonProgram {
  std::set<std::string, std::less<>> modules;
  std::map<std::string_view, NameUse::Owner> top_level;
  /// Methods and attributes.
  std::map<std::string_view, NameUse::Owner> members;
  /// Variables and attributes that are given a list, a string or the like.
  std::set<std::string_view> hold_built_ins;
};

class PythonFile {
 public:
  PythonFile(const Tokens& tokens, PythonProgram& program) : tokens_(tokens), program_(program) {
    for (std::size_t begin = 0; begin < tokens_.size();) begin = read_statement(begin);
    for (const auto& [name, binding] : scopes_[0].names) {
      if (binding.owner != Owner::library) program_.top_level.emplace(name, binding.owner);
    }
  }

  void add_uses(std::size_t file, std::vector<NameUse>& uses) const {
    for (std::size_t place = 0; place < tokens_.size(); ++place) {
      const Token& token = tokens_[place];
      if (!token.is_word || no_uses_.contains(place)) continue;
      NameUse use{file, token.line, token.text};
      if (const auto bound = bound_here_.find(place); bound != bound_here_.end()) {
        use.owner = bound->second;
      } else if (tokens_[place - 1].text == "." && !is_listed(token.text, python_keywords)) {
        resolve_member(use, tokens_[place - 2].is_word && !uses.empty() ? &uses.back() : nullptr);
      } else {
        resolve(use, place);
      }
      uses.push_back(std::move(use));
    }
  }

 private:
  using Owner = NameUse::Owner;
  using Kind = PythonScope::Kind;

  // A line such as "if x: y = 1" holds two.
  std::size_t end_of_statement(std::size_t begin) const {
    const bool is_header = tokens_[begin].is({"def", "class", "async", "if", "elif", "else", "for",
                                              "while", "with", "try", "except", "finally"});
    for (std::size_t place = begin;;) {
      const bool is_last = tokens_[place].text == ";" || (is_header && tokens_[place].text == ":");
      place = tokens_.after(place);
      if (is_last || place >= tokens_.size() || tokens_[place].starts_line) return place;
    }
  }

  std::size_t read_statement(std::size_t begin) {
    const std::size_t end = end_of_statement(begin);
    const Token& first = tokens_[begin];
    while (first.starts_line && scope_ != 0 && first.indent <= scopes_[scope_].indent) {
      scope_ = scopes_[scope_].parent;
    }
    scope_of_.resize(end, scope_);
    const std::size_t keyword = first.text == "async" ? begin + 1 : begin;
    if (first.is({"import", "from"})) {
      read_import(begin, end);
    } else if (tokens_[keyword].is({"def", "class"})) {
      read_definition(keyword);
    } else {
      read_assignments(begin, end);
    }
    for (std::size_t place = begin; place < end; ++place) read_inner_bindings(place, end);
    return end;
  }

  void bind(std::size_t place, Owner owner, std::size_t from) {
    const std::string_view name = tokens_[place].text;
    if (!tokens_[place].is_word || is_listed(name, python_keywords)) return;
    bound_here_[place] = owner;
    const bool is_attribute = tokens_[place - 1].text == ".";
    if (is_attribute || scopes_[scope_].kind == Kind::klass) program_.members.emplace(name, owner);
    if (!is_attribute) scopes_[scope_].names.emplace(name, Binding{owner, from});
  }

  void read_import(std::size_t begin, std::size_t end) {
    for (std::size_t place = begin; place < end; ++place) {
      if (!tokens_[place].is({"import", "from"})) no_uses_.insert(place);
    }
    std::size_t place = begin + 1;
    const bool is_relative = tokens_[place].text == ".";
    while (tokens_[place].text == ".") ++place;
    const bool is_from = tokens_[begin].text == "from";
    const bool names_module = is_from && tokens_[place].text != "import";
    const FullName module = names_module ? read_full_name(tokens_, place) : FullName();
    for (place += is_from ? 1 : 0; place < end;) {
      if (tokens_[place].text == "*" && wildcards_.size() < most_wildcards) {
        wildcards_.push_back(is_relative || is_own(module) ? FullName() : module);
      }
      FullName name = read_full_name(tokens_, place);
      if (name.empty()) {
        ++place;
        continue;
      }
      const bool is_renamed = tokens_[place].text == "as";
      const std::string_view alias = is_renamed ? tokens_[place + 1].text : name.front();
      if (is_renamed) place += 2;
      if (!is_renamed) name.resize(1);
      name.insert(name.begin(), module.begin(), module.end());
      scopes_[scope_].names[alias] = is_relative || is_own(name)
                                         ? Binding{Owner::own_definition}
                                         : Binding{Owner::library, 0, std::move(name)};
    }
  }

  bool is_own(const FullName& module) const {
    return !module.empty() && program_.modules.contains(module.front());
  }

  void read_definition(std::size_t keyword) {
    bind(keyword + 1, Owner::own_definition, 0);
    const bool is_class = tokens_[keyword].text == "class";
    scopes_.push_back({is_class ? Kind::klass : Kind::function, scope_, tokens_[keyword].indent});
    scope_ = scopes_.size() - 1;
    if (is_class) return;
    const std::size_t open = keyword + 2;
    for (std::size_t place = open + 1; place < tokens_.after(open); place = tokens_.after(place)) {
      if (tokens_[place - 1].is({"(", ",", "*"})) bind(place, Owner::own_variable, 0);
    }
  }

  // The names that "a, (b, *c), self.d, e[f]" gives values to.
  void bind_targets(std::size_t begin, std::size_t end, Owner owner, std::size_t from) {
    for (std::size_t place = begin; place < end;) {
      const Token& before = tokens_[place - 1];
      const bool is_suffix = place > begin && (before.is_word || before.is({")", "]"}));
      if (tokens_[place].text == ":") return;
      if (!tokens_[place + 1].is({".", "[", "("})) bind(place, owner, from);
      place = is_suffix ? tokens_.after(place) : place + 1;
    }
  }

  void read_assignments(std::size_t begin, std::size_t end) {
    if (tokens_[begin].is_word && tokens_[begin + 1].text == ":" && end == begin + 3) {
      bind(begin, Owner::own_variable, end);
    }
    for (std::size_t place = begin; place < end; place = tokens_.after(place)) {
      if (tokens_[place].text == "lambda") return;
      if (tokens_[place].text != "=") continue;
      const Token& value = tokens_[place + 1];
      if (value.is({"[", "{", "\"", "list", "dict", "set", "str", "input"})) {
        program_.hold_built_ins.insert(tokens_[place - 1].text);
      }
      bind_targets(begin, place,
                   value.text == "lambda" ? Owner::own_definition : Owner::own_variable, end);
      begin = place + 1;
    }
  }

  // Those of a comprehension or a lambda are taken to hold in the whole scope around it.
  void read_inner_bindings(std::size_t place, std::size_t end) {
    const Token& token = tokens_[place];
    if (no_uses_.contains(place)) return;
    if (token.text == "as") bind(place + 1, Owner::own_variable, place);
    if (token.text == ":=") bind(place - 1, Owner::own_variable, place);
    if (token.is({"for", "lambda"})) {
      std::size_t last = place + 1;
      while (last < end && !tokens_[last].is({"in", ":", "=", "for", "lambda"})) ++last;
      bind_targets(place + 1, last, Owner::own_variable, std::min(place, token.around));
    }
    const bool is_keyword_argument = token.text == "=" && tokens_[token.around].text == "(";
    if (is_keyword_argument && tokens_[place - 2].is({"(", ","})) no_uses_.insert(place - 1);
  }

  const Binding* binding_for(std::size_t place) const {
    const std::size_t start = scope_of_[place];
    for (std::size_t index = start;; index = scopes_[index].parent) {
      const PythonScope& scope = scopes_[index];
      const auto found = scope.names.find(tokens_[place].text);
      if (found != scope.names.end() &&
          (index == start ? scope.kind == Kind::function || found->second.from <= place
                          : scope.kind != Kind::klass)) {
        return &found->second;
      }
      if (index == 0) return nullptr;
    }
  }

  void resolve(NameUse& use, std::size_t place) const {
    if (const Binding* binding = binding_for(place)) {
      use.owner = binding->owner;
      use.meanings = {binding->imported};
      return;
    }
    if (is_listed(use.word, python_keywords)) return;
    use.is_built_in = is_listed(use.word, python_built_ins);
    for (const FullName& module : wildcards_) {
      const auto own = program_.top_level.find(use.word);
      if (module.empty() && own != program_.top_level.end()) use.owner = own->second;
      if (!module.empty()) use.guesses.push_back(extended(module, use.word));
    }
  }

  // `whole` is the word before the dot, if that is a word.
  void resolve_member(NameUse& use, const NameUse* whole) const {
    use.is_member = true;
    const bool is_librarys = whole != nullptr && whole->owner == Owner::library;
    if (whole != nullptr) inherit_meanings(use, *whole);
    if (is_librarys && !whole->is_member) return;
    const bool is_of_module = whole != nullptr && whole->owner == Owner::own_definition;
    const bool is_of_built_in = whole != nullptr && program_.hold_built_ins.contains(whole->word);
    if (const auto own = program_.members.find(use.word); own != program_.members.end()) {
      if (!is_of_built_in) use.owner = own->second;
    } else if (is_of_module && program_.top_level.contains(use.word)) {
      use.owner = program_.top_level.at(use.word);
    }
    if (is_librarys) return;
    // A variable's type does not show, so "list.sort" is any object's sort.
    for (const char* type : {"list", "str", "dict", "set", "tuple"}) {
      use.guesses.push_back({type, use.word});
    }
    use.is_built_in = true;
  }

  const Tokens& tokens_;
  PythonProgram& program_;
  std::vector<PythonScope> scopes_{1};
  std::size_t scope_ = 0;
  std::vector<std::size_t> scope_of_;
  std::map<std::size_t, Owner> bound_here_;
  /// The words of imports, and keyword arguments.
  std::set<std::size_t> no_uses_;
  /// The modules from which it imports everything. An empty name is one of the student's.
  std::vector<FullName> wildcards_;
};

}  // namespace

std::vector<NameUse> python_name_uses(std::span<const TokenisedFile> files) {
  PythonProgram program;
  for (const TokenisedFile& file : files) {
    for (const fs::path& part : python_module_of(file.name)) program.modules.insert(part);
  }
  std::vector<PythonFile> read;
  read.reserve(files.size());
  for (const TokenisedFile& file : files) read.emplace_back(file.tokens, program);
  std::vector<NameUse> uses;
  for (std::size_t file = 0; file < read.size(); ++file) read[file].add_uses(file, uses);
  return uses;
}

}  // namespace judge
