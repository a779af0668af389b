// Short labels for names that often begin alike.

// Without "secret/", and what all the tests of a suite begin with, as in "test_stats/test_mean" or
// "heap_test/Heap.Pops". Names that would then be the same stay whole.
function shortNames(names) {
  const short = names.map((name) => name.replace(/(^|\/)secret\//, "$1")
      .replace(/^[^/]*test[^/]*\/(\w+[.:]+)?(test_)?(?=\D)/i, ""));
  const counts = new Map();
  for (const name of short) counts.set(name, (counts.get(name) ?? 0) + 1);
  return short.map((name, index) => counts.get(name) > 1 ? names[index] : name);
}

// Cuts each name to about `room` characters. The words at which it parts from other names always
// stay, and then as many as fit from its end.
function distinctLabels(names, room) {
  const wordLists = names.map((name) => name.match(/(\p{Lu}?\p{Ll}{1,9}|\p{Lu}{1,9}|\d{1,9}|[^])[ _./-]?/gu) ?? []);
  const tree = new Map();
  const forks = wordLists.map((words) => {
    let node = tree;
    return words.map((word) => {
      const fork = node;
      if (!fork.has(word)) fork.set(word, new Map());
      node = fork.get(word);
      return fork;
    });
  });
  return wordLists.map((words, index) => {
    if (names[index].length <= room) return names[index];
    const isKept = forks[index].map((fork) => fork.size > 1);
    const label = () => words.map(
        (word, at) => isKept[at] ? word : at === 0 || isKept[at - 1] ? "\u2026" : "").join("");
    for (let at = words.length - 1; at >= 0; --at) {
      if (isKept[at]) continue;
      isKept[at] = true;
      if (label().length <= room) continue;
      isKept[at] = false;
      break;
    }
    return label();
  });
}

