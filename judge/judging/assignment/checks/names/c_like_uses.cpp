#include <algorithm>
#include <cctype>
#include <optional>
#include <set>

#include "judging/assignment/checks/names/declarations.hpp"
#include "judging/assignment/checks/names/uses.hpp"

namespace judge {
namespace {

constexpr std::string_view java_lang_classes =
    "ArithmeticException Boolean Byte Character Comparable Double Exception Float "
    "IllegalArgumentException IllegalStateException IndexOutOfBoundsException Integer Iterable "
    "Long Math NullPointerException NumberFormatException Object Override Runnable "
    "RuntimeException Short String StringBuffer StringBuilder SuppressWarnings System Thread "
    "UnsupportedOperationException";
constexpr std::size_t most_packages = 16;

using Declarations = std::map<std::size_t, Declaration>;

/// What one name is declared as outside all functions, in any of the submission's files.
struct SharedName {
  bool is_type = false;
  bool is_member = false;
  std::optional<std::size_t> most_parameters;
  /// One of the functions is no method.
  bool is_free_function = false;
  const Declaration* variable = nullptr;
};

struct SharedNames {
  std::map<std::string_view, SharedName> own;
  /// Those that the teacher's files declare, other than members.
  std::set<std::string_view> provided;
};

void share(const Tokens& tokens, const Declarations& declarations, SharedNames& shared) {
  using Kind = Declaration::Kind;
  for (const auto& [place, declared] : declarations) {
    if (declared.kind == Kind::prototype || declared.end != Token::nowhere) continue;
    SharedName& name = shared.own[tokens[place].text];
    name.is_type = name.is_type || declared.kind == Kind::type;
    name.is_member = name.is_member || declared.is_member;
    if (declared.kind == Kind::variable) name.variable = &declared;
    if (declared.kind != Kind::function) continue;
    name.most_parameters = std::max(name.most_parameters.value_or(0), declared.parameters);
    name.is_free_function = name.is_free_function || !declared.is_member;
  }
}

class CLikeFile {
 public:
  CLikeFile(const Tokens& tokens, const Declarations& declarations, const SharedNames& shared,
            Syntax syntax)
      : tokens_(tokens), declarations_(declarations), shared_(shared), syntax_(syntax) {}

  void add_uses(std::size_t file, std::vector<NameUse>& uses) {
    for (std::size_t place = 0; place < tokens_.size(); ++place) {
      const Token& token = tokens_[place];
      if (const std::size_t end = read_import(place); end > place) {
        place = end - 1;
        continue;
      }
      const bool deletes_function = token.text == "delete" && tokens_[place - 1].text == "=";
      const bool is_directive = tokens_[place - 1].text == "#" && tokens_[place - 1].starts_line;
      if (!token.is_word || deletes_function || is_directive) continue;
      NameUse use{file, token.line, token.text};
      if (const auto declared = declarations_.find(place); declared != declarations_.end()) {
        if (declared->second.kind == Declaration::Kind::prototype) continue;
        const bool is_variable = declared->second.kind == Declaration::Kind::variable;
        use.owner = is_variable ? Owner::own_variable : Owner::own_definition;
        if (declared->second.end != Token::nowhere) locals_[use.word].push_back(&declared->second);
      } else if (is_member(place)) {
        const bool follows_use = tokens_[place - 2].is_word && !uses.empty();
        resolve_member(use, place, follows_use ? &uses.back() : nullptr);
      } else {
        resolve(use, place);
      }
      uses.push_back(std::move(use));
    }
  }

 private:
  using Owner = NameUse::Owner;

  bool is_java() const { return syntax_ == Syntax::java || syntax_ == Syntax::kotlin; }

  // Returns the place after the import that begins at `start`, or else `start`.
  std::size_t read_import(std::size_t start) {
    const Token& first = tokens_[start];
    std::size_t place = start + 1;
    if (first.text == "#" && tokens_[place].text == "include") return tokens_.next_line(start);
    const bool is_alias = first.text == "namespace" && tokens_[start + 2].text == "=";
    const bool is_using = first.text == "using" && tokens_[start + 2].text != "=";
    if (is_java() ? !first.is({"import", "package"})
                  : syntax_ == Syntax::c || !(is_alias || is_using))
      return start;
    if (tokens_[place].is({"static", "namespace"})) ++place;
    if (is_alias) place += 2;
    const FullName name = read_full_name(tokens_, place);
    if (name.empty() || first.text == "package") return place;
    if (tokens_[place].text != "*" && tokens_[start + 1].text != "namespace") {
      imported_[is_alias ? tokens_[start + 1].text : name.back()] = name;
    } else if (packages_.size() < most_packages) {
      packages_.push_back(name);
    }
    return place;
  }

  bool is_member(std::size_t place) const {
    const Token& whole = tokens_[place - 2];
    if (tokens_[place - 1].text != "::") {
      return tokens_[place - 1].text == "." || (tokens_[place - 1].text == "->" && !is_java());
    }
    return whole.text == ">" || (whole.is_word && (is_java() || !is_statement_word(whole.text)));
  }

  const SharedName& shared(std::string_view word) const {
    static const SharedName none;
    const auto found = shared_.own.find(word);
    return found == shared_.own.end() ? none : found->second;
  }

  const Declaration* local_variable(std::size_t place) {
    std::vector<const Declaration*>& declared = locals_[tokens_[place].text];
    while (!declared.empty() && declared.back()->end <= place) declared.pop_back();
    return declared.empty() ? nullptr : declared.back();
  }

  // A function of the student's may wrap the library's of the same name, as in
  // "void sort(vector<int>& v) { sort(v.begin(), v.end()); }".
  bool fits_own_function(std::size_t place) const {
    const SharedName& name = shared(tokens_[place].text);
    return name.most_parameters && (syntax_ != Syntax::cpp || tokens_[place + 1].text != "(" ||
                                    items_within(tokens_, place + 1) <= *name.most_parameters);
  }

  Owner owner_of(std::size_t place) {
    const std::string_view word = tokens_[place].text;
    const SharedName& name = shared(word);
    const bool is_called = tokens_[place + 1].text == "(";
    // Java has one set of names for methods and another for variables.
    if (local_variable(place) != nullptr && !(is_java() && is_called)) return Owner::own_variable;
    if (name.is_type && !(is_java() && imported_.contains(word))) return Owner::own_definition;
    // C has no methods, and a pointer to a function in a struct hides nothing.
    if (fits_own_function(place) && (syntax_ != Syntax::c || name.is_free_function)) {
      return Owner::own_definition;
    }
    if (name.variable == nullptr) return Owner::library;
    const bool is_initialised = name.is_member && syntax_ == Syntax::cpp &&
                                tokens_[place - 1].is({":", ","}) &&
                                tokens_[tokens_.after(place + 1)].is({",", "{"});
    const bool is_type = tokens_[place + 1].text == "<" && name.variable->type == word;
    return (is_called && !is_initialised) || is_type ? Owner::library : Owner::own_variable;
  }

  void add_meanings(NameUse& use) const {
    if (const auto name = imported_.find(use.word); name != imported_.end()) {
      use.meanings.push_back(name->second);
      return;
    }
    if (is_statement_word(use.word) || shared_.provided.contains(use.word)) return;
    const bool is_capitalised = std::isupper(static_cast<unsigned char>(use.word.front())) != 0;
    use.is_built_in = is_listed(use.word, java_lang_classes) || !is_capitalised;
    for (const FullName& package : packages_) use.guesses.push_back(extended(package, use.word));
    if (is_java()) use.guesses.push_back({"java", "lang", use.word});
    // C++ finds a function in its arguments' namespace, and C's functions are in both.
    if (syntax_ == Syntax::cpp) use.guesses.push_back({"std", use.word});
  }

  void resolve(NameUse& use, std::size_t place) {
    use.owner = owner_of(place);
    if (use.owner == Owner::library) add_meanings(use);
  }

  // `whole` is the word before the dot, the arrow or the colons, if that is a word.
  void resolve_member(NameUse& use, std::size_t place, const NameUse* whole) {
    use.is_member = true;
    const SharedName& name = shared(use.word);
    const bool is_scoped = tokens_[place - 1].text == "::";
    if (whole != nullptr) inherit_meanings(use, *whole);
    if (whole != nullptr && whole->word == "ranges") use.meanings.push_back({"std", use.word});
    if (whole != nullptr && whole->owner == Owner::library && !is_statement_word(whole->word) &&
        (is_scoped || (is_java() && names_class_or_package(place - 2)))) {
      return;
    }
    const Declaration* variable = nullptr;
    if (whole != nullptr && whole->owner == Owner::own_variable) {
      variable = whole->is_member ? nullptr : local_variable(place - 2);
      if (variable == nullptr) variable = shared(whole->word).variable;
    }
    if (variable != nullptr && is_librarys_type(variable->type, place)) {
      NameUse type{.word = variable->type};
      add_meanings(type);
      NameUse by_type{.word = use.word};
      inherit_meanings(by_type, type);
      std::ranges::copy(by_type.meanings, std::back_inserter(use.guesses));
      std::ranges::copy(by_type.guesses, std::back_inserter(use.guesses));
      use.is_built_in = true;
      return;
    }
    if (name.is_member || (is_scoped && name.most_parameters) || name.is_type) {
      const bool is_variable = name.variable != nullptr && tokens_[place + 1].text != "(";
      use.owner = is_variable ? Owner::own_variable : Owner::own_definition;
    }
  }

  // A field that the student inherits is a word of the library's too, but it starts in lower case.
  bool names_class_or_package(std::size_t place) const {
    const std::string_view word = tokens_[place].text;
    return std::isupper(static_cast<unsigned char>(word.front())) != 0 ||
           tokens_[place + 3].text != "(";
  }

  // Behind an arrow is what a smart pointer or an iterator points to, which may be the student's.
  // So may the class behind an interface be, which is why only well-known types count.
  bool is_librarys_type(std::string_view type, std::size_t place) const {
    if (type.empty() || tokens_[place - 1].text == "->" || shared(type).is_type) return false;
    return imported_.contains(type) ||
           is_listed(type,
                     "ArrayDeque ArrayList Collection Deque HashMap HashSet LinkedList List Map "
                     "PriorityQueue Queue Scanner Set Stack String StringBuilder TreeMap TreeSet "
                     "Vector array deque forward_list list map multimap multiset priority_queue "
                     "queue set stack string unordered_map unordered_set vector");
  }

  const Tokens& tokens_;
  const Declarations& declarations_;
  const SharedNames& shared_;
  Syntax syntax_;
  std::map<std::string_view, FullName> imported_;
  /// Those from which it imports everything.
  std::vector<FullName> packages_;
  /// The innermost last.
  std::map<std::string_view, std::vector<const Declaration*>> locals_;
};

}  // namespace

std::vector<NameUse> c_like_name_uses(std::span<const TokenisedFile> files,
                                      std::span<const TokenisedFile> provided, Syntax syntax) {
  std::vector<Declarations> declarations;
  declarations.reserve(files.size());
  SharedNames shared;
  for (const TokenisedFile& file : files) {
    share(file.tokens, declarations.emplace_back(declarations_in(file.tokens, syntax)), shared);
  }
  for (const TokenisedFile& file : provided) {
    for (const auto& [place, declared] : declarations_in(file.tokens, syntax)) {
      if (declared.is_member || declared.end != Token::nowhere) continue;
      shared.provided.insert(file.tokens[place].text);
    }
  }
  std::vector<NameUse> uses;
  for (std::size_t file = 0; file < files.size(); ++file) {
    CLikeFile(files[file].tokens, declarations[file], shared, syntax).add_uses(file, uses);
  }
  return uses;
}

}  // namespace judge
