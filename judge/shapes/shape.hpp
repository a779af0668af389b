// One description of a problem's input, and what comes from it: a generator, a validator and a
// shrinker. docs/shapes.md has the language, and docs/families.md the generator. Nothing here runs
// a program, and any number of threads may share a Shape.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string_view>

#include "base/text_file.hpp"
#include "shapes/embedded/model.hpp"
#include "shapes/families/family.hpp"

namespace judge {
class Yaml;
}

namespace judge::shape {

/// Where a package keeps the shape of its input.
constexpr std::string_view package_path = "generators/input.yaml";

constexpr std::size_t field_limit = 500;
/// On any one count: a length, a number of rows, nodes, edges or rounds.
constexpr Int count_limit = 100'000'000;
constexpr Bytes generated_limit = mib(256);

/// Throws Error, with file and line, if it is malformed, too large or cannot be satisfied.
Shape parse(const Yaml& document);
/// `constants` are what {{name}} stands for.
Shape load(const fs::path& file, const std::map<std::string, std::string>& constants = {});

/// Which ends of each field's bounds some input has reached, by slot.
struct Coverage {
  std::vector<bool> low;
  std::vector<bool> high;

  void merge(const Coverage& other);
};

/// The line, column and rule of the first fault, if any. A valid input adds to `coverage`.
std::optional<std::string> validate(const Shape& shape, FileReader input,
                                    Coverage* coverage = nullptr);
std::optional<std::string> validate(const Shape& shape, std::string_view input,
                                    Coverage* coverage = nullptr);
/// One message for each, such as "input.yaml:4: no case has R at its greatest, 1000".
std::vector<std::string> unreached_bounds(const Shape& shape, const Coverage& coverage);

struct Subtask {
  /// All that a validator is given, and those of them that narrow the shape.
  std::vector<std::string> arguments;
  std::vector<std::string> narrowing;
};
/// One C++17 file that exits with 42 if its standard input is valid, and otherwise with 43. Given
/// the arguments of one of `subtasks`, it holds the input to those too.
std::string validator_source(const Shape& shape, std::span<const Subtask> subtasks = {});

enum class Extreme { none, least, greatest };
inline Family family_of(Extreme extreme) {
  return extreme == Extreme::least ? Family::least : Family::greatest;
}

/// Holds a field within narrower bounds, and there to one end or to a family.
struct Pin {
  Extreme extreme = Extreme::none;
  std::optional<Bounds> within;
  /// That of a number or a string's length, and that of a string's characters.
  std::optional<Family> family;
  std::optional<Family> text;
};

struct Request {
  std::uint64_t seed = 0;
  /// For every field without a pin.
  Extreme extreme = Extreme::none;
  /// Keeps each count within this much of its least, and often the other values too.
  std::optional<Int> size;
  /// By slot.
  std::map<int, Pin> pins;
  /// Sizes are as large as they can be, and all else is evenly random unless `is_mixed`.
  bool is_full = false;
  bool is_mixed = false;
  std::optional<Family> trees;
  std::optional<Family> graphs;
  std::optional<Family> grids;
};

/// From a generator's arguments, such as `R=max`, `N=5..9`, `tree=path`, `full`, `--size=9` and a
/// seed.
Request parse_request(const Shape& shape, std::span<const std::string> arguments);

/// Whether the argument narrows the shape, and could hardly be meant otherwise: `N=5` might be.
bool clearly_narrows(const Shape& shape, std::string_view argument);
/// The shape held to a subtask's arguments, such as `N=1..9`, `l==r`, `either=ADD` or `tree=path`.
/// Throws Error for any that it cannot check.
Shape narrowed(Shape shape, std::span<const std::string> arguments);

/// The same bytes on every machine. Throws Error if the request cannot be met within the limits.
void generate(const Shape& shape, const Request& request,
              const std::function<void(std::string_view)>& write);
std::string generate(const Shape& shape, const Request& request);

struct SuiteCase {
  /// Fit for a file name, such as "R-max".
  std::string name;
  /// Without a seed.
  std::string arguments;
  /// It is one of the cases of full size, of which the most telling come first.
  bool is_full = false;
};

/// The least input, the greatest, each bound alone, random ones of growing size, and at full size
/// those families that suit the shape.
std::vector<SuiteCase> suite(const Shape& shape);
/// The size past which Request::size holds nothing back.
Int largest_size(const Shape& shape);

/// How a shrinker learns which candidates are as good as the original.
struct ShrinkOracle {
  /// The place of the first candidate that still fails, if any does.
  std::function<std::optional<std::size_t>(std::span<const std::string>)> first_failing;
  /// How many to offer at once. The result does not depend on it.
  std::size_t batch = 1;
  std::function<bool()> out_of_time = [] { return false; };
};

/// The simplest failing input found. Every candidate is valid; an invalid `input` comes back as is.
std::string shrink(const Shape& shape, std::string input, const ShrinkOracle& oracle);

}  // namespace judge::shape
