// Random values that favour what breaks programs: bounds, ties, runs and lopsided mixtures.
#pragma once

#include <array>

#include "shapes/embedded/structures.hpp"
#include "shapes/random.hpp"
#include "shapes/shape.hpp"

namespace judge::shape {

/// The value nearest to 0.
inline Int simplest(Bounds bounds) { return std::clamp<Int>(0, bounds.low, bounds.high); }
/// The values within `reach` of `centre`.
Bounds around(Bounds bounds, Int centre, Wide reach);

Int draw_number(Random& random, Bounds bounds, Extreme extreme);

/// Draws the elements of one array, all in one manner.
class ElementDrawer {
 public:
  ElementDrawer(Random& random, Extreme extreme);
  Int draw(Bounds bounds);

 private:
  enum class Manner { uniform, least, greatest, ends, near_top, small, mixed };

  Random& random_;
  Manner manner_ = Manner::uniform;
};

/// In no particular order. There must be enough values.
std::vector<Int> draw_distinct(Random& random, Bounds bounds, Int count, Extreme extreme);

/// Ascending; on long arrays, several times faster than std::sort.
void sort_numbers(std::vector<Int>& values);

/// Draws characters, each at a frequency of its own that is itself drawn.
class TextDrawer {
 public:
  TextDrawer(Random& random, std::string_view alphabet, Extreme extreme);
  void fill(std::span<char> text);
  /// Up to three characters of those that fill() leaves out, for the caller to scatter.
  std::string draw_rare();

 private:
  Random& random_;
  std::array<char, 256> table_{};
  std::string rare_;
};

/// The counts must be possible for such a graph.
std::vector<Edge> draw_edges(Random& random, const Graph& graph, Int nodes, Int edges);

}  // namespace judge::shape
