#include "shapes/draw.hpp"

#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <tuple>

namespace judge::shape {
namespace {

Wide width_of(Bounds bounds) { return Wide{bounds.high} - bounds.low + 1; }

// Numbers of each length are equally likely.
Int draw_by_magnitude(Random& random, Bounds bounds) {
  const auto span = static_cast<std::uint64_t>(width_of(bounds) - 1);
  const Wide reach = Wide{1} << random.within({0, static_cast<Int>(std::bit_width(span))});
  return random.within(around(bounds, simplest(bounds), reach));
}

// Each node but the first hangs from an earlier one.
std::vector<Edge> draw_tree(Random& random, Int nodes) {
  std::vector<Edge> edges;
  const Int manner = random.below(8);
  for (Int node = 1; node < nodes; ++node) {
    const Int any = random.below(node);
    const Int path = node - 1;
    const Int deep = std::max<Int>(0, path - any % 3);
    const Int caterpillar = path - path % 2;
    const std::array<Int, 8> parents{any, any, any, path, deep, caterpillar, path / 2, 0};
    edges.emplace_back(parents[manner], node);
  }
  return edges;
}

void add_edges(Random& random, const Graph& graph, Int nodes, Int count, std::vector<Edge>& edges) {
  const bool both_ways = graph.directed && !graph.acyclic && !graph.ordered;
  NumberSet seen(count);
  const auto offer = [&](Edge edge) {
    if (!both_ways && edge.first > edge.second) std::swap(edge.first, edge.second);
    if (!graph.loops && edge.first == edge.second) return;
    if (graph.repeats || seen.insert(edge_key(graph, edge))) edges.push_back(edge);
  };
  for (const Edge& edge : std::exchange(edges, {})) offer(edge);
  if (!graph.repeats && nodes * nodes <= 4 * count) {
    // So dense that drawing at random would seldom find an edge that is still free.
    for (const Int pair :
         draw_distinct(random, {0, nodes * nodes - 1}, nodes * nodes, Extreme::none)) {
      if (std::ssize(edges) < count) offer({pair / nodes, pair % nodes});
    }
  }
  while (std::ssize(edges) < count) {
    const Int from = random.below(nodes);
    offer({from, random.below(nodes)});
  }
}

}  // namespace

Bounds around(Bounds bounds, Int centre, Wide reach) {
  return {std::max(bounds.low, saturate(centre - reach)),
          std::min(bounds.high, saturate(centre + reach))};
}

Int draw_number(Random& random, Bounds bounds, Extreme extreme) {
  if (extreme != Extreme::none) return extreme == Extreme::least ? bounds.low : bounds.high;
  switch (random.below(16)) {
    case 0:
      return bounds.low;
    case 1:
    case 2:
      return bounds.high;
    case 3:
      return random.within(around(bounds, bounds.low, 2));
    case 4:
      return random.within(around(bounds, bounds.high, 2));
    case 5:
    case 6:
      return draw_by_magnitude(random, bounds);
    default:
      return random.within(bounds);
  }
}

ElementDrawer::ElementDrawer(Random& random, Extreme extreme) : random_(random) {
  constexpr std::array unusual{Manner::greatest, Manner::ends,  Manner::near_top,
                               Manner::small,    Manner::mixed, Manner::mixed};
  if (extreme != Extreme::none) {
    manner_ = extreme == Extreme::least ? Manner::least : Manner::greatest;
  } else if (random.one_in(2)) {
    manner_ = unusual[random.below(unusual.size())];
  }
}

Int ElementDrawer::draw(Bounds bounds) {
  switch (manner_) {
    case Manner::least:
      return bounds.low;
    case Manner::greatest:
      return bounds.high;
    case Manner::ends:
      return random_.one_in(2) ? bounds.low : bounds.high;
    case Manner::near_top:
      return random_.within(around(bounds, bounds.high, 9));
    case Manner::small:
      return random_.within(around(bounds, simplest(bounds), 9));
    case Manner::mixed:
      return draw_number(random_, bounds, Extreme::none);
    default:
      return random_.within(bounds);
  }
}

std::vector<Int> draw_distinct(Random& random, Bounds bounds, Int count, Extreme extreme) {
  if (count == 0) return {};
  if (extreme != Extreme::none) {
    bounds = around(bounds, extreme == Extreme::least ? bounds.low : bounds.high, count - 1);
  }
  std::vector<Int> values;
  if (width_of(bounds) <= 2 * count) {
    values.resize(static_cast<std::size_t>(width_of(bounds)));
    for (Int i = 0; i < std::ssize(values); ++i) values[i] = bounds.low + i;
  } else {
    NumberSet seen(count);
    for (const Int end : {bounds.low, bounds.high}) {
      if (random.one_in(4 + 64 / count) && seen.insert(end)) values.push_back(end);
    }
    while (std::ssize(values) < count) {
      std::vector<Int> drawn(std::min(NumberSet::announcements, count - values.size()));
      for (Int& value : drawn) seen.announce(value = random.within(bounds));
      for (const Int value : drawn) {
        if (seen.insert(value)) values.push_back(value);
      }
    }
  }
  random.shuffle(values);
  values.resize(count);
  return values;
}

void sort_numbers(std::vector<Int>& values) {
  boost::sort::pdqsort_branchless(values.begin(), values.end());
}

TextDrawer::TextDrawer(Random& random, std::string_view alphabet, Extreme extreme)
    : random_(random) {
  if (extreme == Extreme::least) alphabet = alphabet.substr(0, 1);
  // One fire in a vast maze is quite another test than one in every hundred squares.
  std::string common(alphabet);
  if (extreme == Extreme::none && random.one_in(2)) {
    const char kept = alphabet[random.one_in(4) ? random.below(std::ssize(alphabet)) : 0];
    common.clear();
    for (const char c : alphabet) (c == kept || random.one_in(2) ? common : rare_) += c;
  }
  alphabet = common;
  // Even, or each character rarer than the one before it, or anyhow.
  const Int manner = extreme == Extreme::none ? random.below(4) : 0;
  std::vector<Int> ends;
  Int weight = 1 << 20;
  for (std::size_t i = 0; i < alphabet.size(); ++i) {
    ends.push_back(weight + (ends.empty() ? 0 : ends.back()));
    if (manner == 3) weight = Int{1 << 22} >> random.below(8);
    if (manner == 1 || manner == 2) weight = weight * random.within({1, 8}) / 8;
  }
  std::size_t letter = 0;
  for (Int i = 0; i < 256; ++i) {
    while (ends[letter] * 512 <= (2 * i + 1) * ends.back()) ++letter;
    table_[i] = alphabet[letter];
  }
}

std::string TextDrawer::draw_rare() {
  std::string drawn(rare_.empty() ? 0 : random_.below(4), ' ');
  for (char& c : drawn) c = rare_[random_.below(std::ssize(rare_))];
  return drawn;
}

void TextDrawer::fill(std::span<char> text) {
  for (std::size_t at = 0; at < text.size();) {
    std::uint64_t bits = random_.next();
    for (const std::size_t stop = std::min(at + 8, text.size()); at < stop; ++at, bits >>= 8U) {
      text[at] = table_[bits & 255U];
    }
  }
}

std::vector<Edge> draw_edges(Random& random, const Graph& graph, Int nodes, Int edges) {
  if (edges == 0) return {};
  std::vector<Edge> result;
  if (graph.connected || (graph.acyclic && !graph.directed)) {
    result = draw_tree(random, nodes);
    random.shuffle(result);
    result.resize(std::min<std::size_t>(result.size(), edges));
  }
  if (std::ssize(result) < edges) add_edges(random, graph, nodes, edges, result);
  random.shuffle(result);

  // So far the numbers of the nodes give away a root and a topological order.
  std::vector<Int> names;
  if (nodes <= 2 * edges + 1) names = draw_distinct(random, {0, nodes - 1}, nodes, Extreme::none);
  if (random.one_in(4)) names.clear();
  for (auto& [from, to] : result) {
    if (!names.empty()) std::tie(from, to) = Edge(names[from], names[to]);
    if (graph.ordered ? from > to : !graph.directed && random.one_in(2)) std::swap(from, to);
  }
  return result;
}

}  // namespace judge::shape
