// The figures and the cards above the heat map.
const pointsOf = (student) => isByTests ? student.tests : student.score;
const maximum = isByTests ? data.test_maximum : data.maximum;
const marked = students.filter((student) => pointsOf(student) !== null);
const scores = marked.map(pointsOf).sort((a, b) => a - b);
const shortCases = shortNames(cases);
// The word joiner keeps a line from breaking after an ellipsis.
const briefCases = distinctLabels(shortCases, 14).map((label) => label.replaceAll("\u2026", "\u2026\u2060"));
const rounded = (value) => String(Number(value.toFixed(1)));
// An assignment's test can fail to compile alone.
const fails = (student, index) => "WTRMO".includes(student.cells[index]) ||
    (student.cells[index] === "C" && /[^C]/.test(student.cells));

function showHeader() {
  byId("title").textContent = data.title;
  const outOf = data.maximum === null ? "" : `, marked out of ${data.maximum}`;
  byId("subtitle").textContent = `${countOf(cases.length, "test case")}${outOf}`;
  const figures = [["Students", students.length]];
  if (scores.length > 0) {
    const middle = (scores.length - 1) / 2;
    figures.push([isByTests ? "Mean of tests" : "Mean", rounded(scores.reduce((a, b) => a + b) / scores.length)],
                 ["Median", rounded((scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2)]);
  }
  if (maximum !== null) {
    figures.push([isByTests ? "Pass all" : "Full marks", scores.filter((score) => score >= maximum).length]);
  }
  showFigures(byId("figures"), figures);
}

function showAttention() {
  const unmarked = students.filter(
      (student) => student.score === null && !student.awaits_points && !student.is_absent);
  const soft = (text) => element("span", {class: "soft"}, text);
  const items = [
    ...data.remarks.map((remark) => element("li", {}, `${remark}.`)),
    ...unmarked.map((student) => element(
        "li", {}, element("button", {class: "link", onclick: () => details.open(student)}, student.name),
        soft(` has no mark: ${student.note}`))),
    ...data.lists.flatMap(([label, names]) => names.map((name) => element("li", {}, soft(`${label}: `), name))),
  ];
  const section = byId("attention");
  section.hidden = items.length === 0;
  section.querySelector("h2 span").textContent = `(${items.length})`;
  section.querySelector("ul").append(...items);
  const atFirst = 5;
  if (items.length <= atFirst + 1) return;
  const button = element("button", {class: "link more", onclick: () => unfold(items[atFirst].matches(".folded"))});
  const unfold = (isWhole) => {
    for (const item of items.slice(atFirst)) item.classList.toggle("folded", !isWhole);
    button.setAttribute("aria-expanded", isWhole);
    button.textContent = isWhole ? "Show fewer" : `Show all ${items.length}`;
  };
  unfold(false);
  section.append(button);
}

// Ten equal ranges, or one for each of a few whole points, and the top mark by itself.
function showHistogram() {
  const low = Math.min(0, scores[0] ?? 0);
  const high = Math.max(maximum ?? 0, scores.at(-1) ?? 0) || 1;
  const ranges = Number.isInteger(high - low) && high - low >= 5 && high - low < 10 ? high - low : 10;
  const edge = (index) => rounded(low + (high - low) * index / ranges);
  const bins = Array.from({length: ranges + 1}, () => []);
  for (const student of marked) {
    bins[Math.floor((pointsOf(student) - low) / (high - low) * ranges + 1e-9)].push(student);
  }
  if (isByTests) byId("histogram").previousElementSibling.textContent = "Points from tests";
  const tallest = Math.max(1, ...bins.map((bin) => bin.length));
  byId("histogram").append(...bins.map((bin, index) => {
    const label = index === ranges ? `${isByTests ? "Points" : "Mark"} ${edge(ranges)}` :
        `${isByTests ? "Points" : "Marks"} ${edge(index)} to below ${edge(index + 1)}`;
    return filterButton({key: `marks:${index}`, label, members: bin}, element("b", {}, bin.length || ""),
                        element("i", {style: `height: ${136 * bin.length / tallest}px`}),
                        element("span", {class: "soft"}, edge(index)));
  }));
}

function showRanking(list, buttons, otherwise) {
  list.append(...buttons.length > 0 ? buttons.slice(0, 6) : [element("p", {class: "soft"}, otherwise)]);
}

function showHardest() {
  const ranked = cases
      .map((name, index) => ({name, index, members: students.filter((student) => fails(student, index))}))
      .filter(({members}) => members.length > 0)
      .sort((a, b) => b.members.length - a.members.length);
  showRanking(byId("hardest"), ranked.map(({name, index, members}) => filterButton(
      {key: `fail:${name}`, label: `Fail ${name}`, members, caseName: name},
      element("span", {}, ...breakable(name.includes("secret/") ? name : shortCases[index])),
      element("span", {}, element("i", {style: `width: ${100 * members.length / ranked[0].members.length}%`})),
      element("b", {}, members.length))), "Nobody failed a case.");
}

function describeFailures(student) {
  if (!/[^C]/.test(student.cells)) return "do not compile";
  const failed = briefCases.filter((name, index) => !"A-".includes(student.cells[index]));
  if (failed.length === cases.length) return "every case";
  return (failed.length > 2 ? `${failed.length} cases: ` : "") + failed.join(", ");
}

function showGroups() {
  const groups = new Map();
  for (const student of students.filter(({cells}) => /[WTRMOC]/.test(cells))) {
    const failures = student.cells.replace(/[WTRMO]/g, "x");
    if (!groups.has(failures)) groups.set(failures, []);
    groups.get(failures).push(student);
  }
  const ranked = [...groups.values()].filter((members) => members.length > 1)
      .sort((a, b) => b.length - a.length);
  showRanking(byId("groups"), ranked.map((members) => filterButton(
      {key: `like:${members[0].key}`, label: "Same failures", members, title: describeFailures(members[0])},
      element("b", {}, countOf(members.length, "student")),
      element("span", {}, describeFailures(members[0])))), "No two students fail the same cases.");
}

showHeader();
showAttention();
showHistogram();
showHardest();
showGroups();
showStudents();
