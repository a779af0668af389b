// Small changes to a correct program, of the kinds that people make by mistake.
#pragma once

#include <span>
#include <string>

#include "setting/harden/tokens.hpp"

namespace judge {

struct Mutation {
  enum class Kind {
    /// It alters a declaration or a constant, and so needs a build of its own.
    compile_time,
    /// It replaces one expression by another, which a running program can choose between.
    value,
    condition,
  };

  Kind kind = Kind::compile_time;
  /// The bytes of the source that `replacement` takes the place of.
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string replacement;
};

/// In the order of the source.
std::vector<Mutation> find_mutations(std::string_view source, Syntax syntax);

std::string mutated(std::string_view source, const Mutation& mutation);

/// The variable of the environment that makes a mutant schema act as one of its mutants.
constexpr std::string_view mutant_variable = "JUDGE_MUTANT";

/// One C, C++ or Java program that stands for many, so that one build serves them all. It acts as
/// `mutations[k - 1]` when the variable is k, and as the original when it is 0. None may be
/// of the kind `compile_time`.
std::string mutant_schema(std::string_view source, Syntax syntax,
                          std::span<const Mutation> mutations);

}  // namespace judge
