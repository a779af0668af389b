// Shapes that between them use the whole language.
#pragma once

#include <array>

#include "base/yaml.hpp"
#include "shapes/shape.hpp"

namespace judge::test {

inline shape::Shape shape_of(std::string_view text) {
  return shape::parse(Yaml::parse(text, "input.yaml"));
}

constexpr const char* grids = R"(
- line: {T: 1..20}
- repeat: T
  do:
    - line: {R: 1..30, C: 1..30}
    - grid: {rows: R, columns: C, cells: ".#F", exactly: {J: 1}}
  total: {R*C: ..2000}
)";

constexpr std::array<std::string_view, 14> example_shapes{
    grids,
    R"(
- line: {N: 0..50, K: -2^63..2^63-1}
- line: {A: {array: N, of: -1e18..1e18}, B: {array: N, of: 1..40, distinct: true}}
- line: {P: {permutation: N, first: 0}}
- column: {S: {array: N, of: -5..5, sorted: descending}}
- line: {U: {array: N, of: 1..1e9, sorted: true, distinct: true}}
)",
    R"(
- line: {x: {decimal: -1.5..1000, places: 0..6}, y: {decimal: x..1e3, places: 6}}
- line: {D: {array: 3, of: {decimal: -0.01..0.01, places: 1..3}}}
)",
    R"(
- line: {N: 1..9}
- repeat: N
  line: {S: {string: a-c, length: 1..40}, at: 1..len(S), colour: [red, green], rest: {string: 'x "\?', length: 0..5}}
  total: {len(S): ..60}
  distinct: S
)",
    "- line: {N: 1..60}\n- tree: {nodes: N, weights: {w: 1..1e9}}",
    "- line: {N: 1..60}\n- line: {P: {array: N-1, index: i, of: 1..i}}",
    "- line: {N: 1..12, M: 1..99}\n- graph: {nodes: N, edges: M, simple: true, connected: true}",
    "- line: {M: 0..99, N: 1..12}\n"
    "- graph: {nodes: N, edges: M, simple: true, directed: true, acyclic: true, first: 0}",
    "- line: {N: 1..9, M: 0..99}\n"
    "- graph: {nodes: N, edges: M, simple: true, loops: true, directed: true}\n"
    "- graph: {nodes: N, edges: M, ordered: true, loops: false}",
    "- line: {N: 0..30, M: 0..99}\n- graph: {nodes: N, edges: M, acyclic: true}",
    R"(
- line: {N: 1..20, Q: 1..30}
- repeat: Q
  do:
    - either:
        ADD: {l: 1..N, r: l+1..N}
        "?": {at: 1..N}
        CLEAR:
)",
    R"(
- line: {N: 1..30}
- repeat: N
  line: {x: 1..5, y: 1..5}
  distinct: [x, y]
)",
    R"(
- repeat: 1..9
  until: 0 0
  index: i
  line: {a: 0..i, b: 0..3}
- line:
- repeat: 0..5
  line: {u: 1..100, v: 1..100}
  where: [u != v, (u + v) % 2 == 0, 2 < abs(u - v) <= 50]
)",
    R"(
- line: {T: 1..100}
- repeat: T
  do:
    - line: {N: 2..50, M: 'N-1..min(N*(N-1)/2, 80)'}
    - graph: {nodes: N, edges: M, simple: true, connected: true, weights: {w: 0..N}}
  total: {N: ..100, M: ..120}
)"};

}  // namespace judge::test
