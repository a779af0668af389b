#include "classroom/similarity/stretches.hpp"

#include <algorithm>
#include <unordered_map>

namespace judge {
namespace {

/// Keeps the work linear for code that repeats itself.
constexpr std::size_t most_places_tried = 32;

struct Stretch {
  std::size_t in_a = 0;
  std::size_t in_b = 0;
  std::size_t length = 0;
};

using Fingerprints = std::vector<Fingerprint>;

// Goes through `a`, and takes at each place the longest stretch of `b` that is not yet taken.
std::vector<Stretch> stretches_between(const Fingerprints& a, const Fingerprints& b,
                                       const FingerprintSet& starter) {
  std::unordered_map<std::uint32_t, std::vector<std::size_t>> places;
  std::vector<bool> is_free(b.size());
  for (std::size_t i = 0; i < b.size(); ++i) {
    is_free[i] = !std::ranges::binary_search(starter, b[i].hash);
    std::vector<std::size_t>& known = places[b[i].hash];
    if (known.size() < most_places_tried) known.push_back(i);
  }
  const auto stretch_from = [&](std::size_t in_a, std::size_t in_b) {
    std::size_t i = in_a;
    for (std::size_t j = in_b; i < a.size() && j < b.size(); ++i, ++j) {
      if (!is_free[j] || a[i].hash != b[j].hash) break;
      if (i > in_a && (!a[i].continues || !b[j].continues)) break;
    }
    return Stretch{in_a, in_b, i - in_a};
  };
  std::vector<Stretch> stretches;
  for (std::size_t i = 0; i < a.size();) {
    Stretch longest;
    for (const std::size_t place : places[a[i].hash]) {
      const Stretch found = stretch_from(i, place);
      if (found.length > longest.length) longest = found;
    }
    for (std::size_t j = 0; j < longest.length; ++j) is_free[longest.in_b + j] = false;
    if (longest.length > 0) stretches.push_back(longest);
    i += std::max<std::size_t>(longest.length, 1);
  }
  return stretches;
}

// A line at either end that is only partly shared is left out, unless there is no other. One that
// two stretches touch goes to the first.
void mark_lines(LineStretches& files, const Fingerprints& all, std::size_t start,
                std::size_t length, std::size_t number) {
  const std::size_t end = start + length;
  std::size_t first = all[start].first_line;
  std::size_t last = all[end - 1].last_line;
  if (first < last && end < all.size() && all[end].continues && all[end].last_line == last) --last;
  if (first < last && all[start].continues && all[start - 1].first_line == first) ++first;
  std::vector<std::size_t>& lines = files[all[start].file];
  lines.resize(std::max(lines.size(), last + 1));
  for (std::size_t line = first; line <= last; ++line) {
    if (lines[line] == 0) lines[line] = number;
  }
}

}  // namespace

SharedStretches shared_stretches(std::span<const CodeFile> a, std::span<const CodeFile> b,
                                 const FingerprintSet& starter) {
  const Fingerprints of_a = fingerprints_of(a);
  const Fingerprints of_b = fingerprints_of(b);
  SharedStretches shared{LineStretches(a.size()), LineStretches(b.size())};
  std::size_t number = 0;
  for (const Stretch& stretch : stretches_between(of_a, of_b, starter)) {
    ++number;
    mark_lines(shared.a, of_a, stretch.in_a, stretch.length, number);
    mark_lines(shared.b, of_b, stretch.in_b, stretch.length, number);
  }
  return shared;
}

}  // namespace judge
