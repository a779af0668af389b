// The sets and graph bookkeeping that checking an input needs.
#pragma once

#include <array>
#include <numeric>
#include <utility>

#include "shapes/embedded/model.hpp"

namespace judge::shape {

class CharacterSet {
 public:
  explicit CharacterSet(const std::string& characters) {
    for (const char c : characters) members_[static_cast<unsigned char>(c)] = true;
  }
  bool has(char c) const { return members_[static_cast<unsigned char>(c)]; }

 private:
  std::array<bool, 256> members_{};
};

/// Open addressing, which is several times faster than std::unordered_set on a permutation.
class NumberSet {
 public:
  /// Makes room for `expected` numbers, within reason: the figure may come from a faulty input.
  explicit NumberSet(Int expected = 0) {
    while (bits_ < 22 && (Int{1} << bits_) / 2 < expected) ++bits_;
  }

  /// False if it was there already.
  bool insert(Int number) {
    if (number == 0) return !std::exchange(has_zero_, true);
    if (2 * size_ >= table_.size()) grow();
    Int& place = find(number);
    if (place == number) return false;
    place = number;
    ++size_;
    return true;
  }

  /// A large set is slow for want of cache, unless told some numbers ahead of their insertion.
  void announce(Int number) const {
    if (!table_.empty()) __builtin_prefetch(&table_[home_of(number)]);
  }
  static constexpr std::size_t announcements = 64;

 private:
  std::size_t home_of(Int number) const {
    return (static_cast<std::uint64_t>(number) * 0x9e3779b97f4a7c15U) >> (64 - bits_);
  }

  Int& find(Int number) {
    std::size_t at = home_of(number);
    while (table_[at] != 0 && table_[at] != number) at = (at + 1) & (table_.size() - 1);
    return table_[at];
  }

  void grow() {
    if (!table_.empty()) ++bits_;
    for (const Int number : std::exchange(table_, std::vector<Int>(std::size_t{1} << bits_))) {
      if (number != 0) find(number) = number;
    }
  }

  std::vector<Int> table_;
  std::size_t size_ = 0;
  int bits_ = 4;
  bool has_zero_ = false;
};

/// Nodes are numbered from 0 here.
using Edge = std::pair<int, int>;

/// Equal for edges that repeat one another.
inline Int edge_key(const Graph& graph, Edge edge) {
  if (!graph.directed && edge.first > edge.second) std::swap(edge.first, edge.second);
  return (Int{edge.first} << 32) + edge.second;
}

class Components {
 public:
  explicit Components(Int nodes) : parent_(nodes), count_(nodes) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  Int count() const { return count_; }
  /// False if its ends were connected already.
  bool join(Edge edge) {
    const int a = root(edge.first);
    const int b = root(edge.second);
    if (a == b) return false;
    parent_[a] = b;
    --count_;
    return true;
  }

 private:
  int root(int node) {
    while (parent_[node] != node) node = parent_[node] = parent_[parent_[node]];
    return node;
  }

  std::vector<int> parent_;
  Int count_;
};

inline bool has_directed_cycle(Int nodes, std::vector<Edge> edges) {
  std::sort(edges.begin(), edges.end());
  std::vector<int> incoming(nodes);
  for (const Edge& edge : edges) ++incoming[edge.second];
  std::vector<int> freed;
  for (int node = 0; node < nodes; ++node) {
    if (incoming[node] == 0) freed.push_back(node);
  }
  for (std::size_t i = 0; i < freed.size(); ++i) {
    const int node = freed[i];
    auto edge = std::lower_bound(edges.begin(), edges.end(), Edge{node, 0});
    for (; edge != edges.end() && edge->first == node; ++edge) {
      if (--incoming[edge->second] == 0) freed.push_back(edge->second);
    }
  }
  return static_cast<Int>(freed.size()) < nodes;
}

}  // namespace judge::shape
