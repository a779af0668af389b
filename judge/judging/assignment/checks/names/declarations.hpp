// The names that a file of C, C++ or Java declares, going by the words around them.
#pragma once

#include <map>

#include "judging/assignment/checks/names/tokens.hpp"

namespace judge {

struct Declaration {
  enum class Kind {
    /// A class, an enumeration, a namespace, an alias or a macro.
    type,
    function,
    /// A function without its body, which may well be the library's.
    prototype,
    variable,
  };

  Kind kind = Kind::variable;
  /// For a variable, the last word of its type: "vector" for std::vector<int>&.
  std::string_view type;
  /// For a parameter or a local variable, the place where its block ends.
  std::size_t end = Token::nowhere;
  /// For a function, how many parameters it has.
  std::size_t parameters = 0;
  bool is_member = false;
};

/// By the place of the name.
std::map<std::size_t, Declaration> declarations_in(const Tokens& tokens, Syntax syntax);

/// How many parameters or arguments the round bracket at `open` holds.
std::size_t items_within(const Tokens& tokens, std::size_t open);

/// Whether it is a keyword of any of these languages that no type and no name can be.
bool is_statement_word(std::string_view word);

}  // namespace judge
