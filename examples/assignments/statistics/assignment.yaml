title: Statistics
submit: [stats.py]
prompts: ignore
tests:
  - {call: "median([3, 1, 2])", visible: true}
  - {call: "median([])", raises: ValueError, points: 2, hint: What is the middle of nothing?}
  - {name: asks again, stdin: "x\n3\n1 2 9\n", compare: numbers}
  - {args: [marks.csv, out.csv], files: [tests/marks.csv], writes: [out.csv]}
  - {suite: tests/test_stats.py, points: 10}
  - {manual: Style, points: 4}
