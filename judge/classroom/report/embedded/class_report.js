const {students, cases} = data;
// While points by hand are wanting, the figures are those of the tests.
const isByTests = students.some((student) => student.awaits_points);
const pointsOf = (student) => isByTests ? student.tests : student.score;
const maximum = isByTests ? data.test_maximum : data.maximum;
const marked = students.filter((student) => pointsOf(student) !== null);
const scores = marked.map(pointsOf).sort((a, b) => a - b);
const rounded = (value) => String(Number(value.toFixed(1)));
// An assignment's test can fail to compile alone.
const fails = (student, index) => "WTRMO".includes(student.cells[index]) ||
    (student.cells[index] === "C" && /[^C]/.test(student.cells));
const details = new Details();

const map = new HeatMap(byId("students"), {
  label: "Students by cases", cases, rows: students, details,
  fields: [
    {title: "Name", width: innerWidth < 700 ? 130 : 200, key: (row) => row.name,
     show: (row) => [element("bdi", {title: row.name}, row.name), " ",
                     row.late ? element("span", {class: "badge v-"}, "late") : ""]},
    ...students.some((row) => row.id !== row.name) ?
        [{title: "Id", width: 90, class: "soft", key: (row) => row.id, show: (row) => row.id}] : [],
    ...data.has_more_than_tests ?
        [{title: "Tests", width: 64, class: "number", key: (row) => row.tests,
          show: (row) => row.tests ?? "\u2013"}] : [],
    {title: "Mark", width: 72, class: "number", key: (row) => row.score,
     show: (row) => row.score ?? "\u2013"},
    {title: "Verdict", width: 80, key: (row) => row.verdict,
     show: (row) => row.verdict ? verdictBadge(row.verdict) : ""},
  ],
});

const kinds = [
  ["Everyone", () => true],
  ["No mark", (student) => student.score === null],
  ["Late", (student) => student.late],
  ["Overridden", (student) => student.is_overridden],
  ...[...new Set(students.flatMap((student) => student.would_pass_with))].map((setting) =>
      [`Would gain by ${setting}`, (student) => student.would_pass_with.includes(setting)]),
  ["With a note", (student) => student.note !== ""],
  ...Object.entries(verdictNames).map(
      ([letter, name]) => [name, (student) => student.verdict?.[0] === letter]),
].filter(([, test]) => students.some(test));

// The bar, case or group that was last pressed.
let chosen = null;

function applyFilters() {
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const wanted = fold(byId("search").value.trim());
  const [, isOfKind] = kinds[byId("kind").selectedIndex];
  map.filter((student) => isOfKind(student) && (!chosen || chosen.members.has(student)) &&
                          fold(`${student.name} ${student.id}`).includes(wanted));
  byId("count").textContent = `${map.shown.length} of ${students.length}`;
  byId("chosen").hidden = !chosen;
  byId("chosen").textContent = chosen ? `${chosen.label} \u00d7` : "";
}

function choose(choice) {
  chosen?.button.setAttribute("aria-pressed", "false");
  chosen = choice?.button === chosen?.button ? null : choice;
  chosen?.button.setAttribute("aria-pressed", "true");
  applyFilters();
}

function filterButton(label, members, title, ...children) {
  const button = element("button", {
    "aria-pressed": "false", title: `${title}: ${countOf(members.length, "student")}`,
    disabled: members.length === 0 && "",
    onclick: () => choose({button, label, members: new Set(members)}),
  }, ...children);
  return button;
}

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
  const unmarked = students.filter((student) => student.score === null && !student.awaits_points);
  const items = unmarked.map((student, at) => element(
      "li", {}, element("button", {class: "link", onclick: () => details.open(unmarked, at)}, student.name),
      element("span", {class: "soft"}, ` has no mark: ${student.note}`)));
  items.unshift(...data.remarks.map((remark) => element("li", {}, `${remark}.`)));
  for (const [label, names] of data.lists) {
    if (names.length === 0) continue;
    items.push(element("li", {}, `${label}: `, element("span", {class: "soft"}, names.join("; "))));
  }
  byId("attention").hidden = items.length === 0;
  byId("attention").querySelector("ul").append(...items);
}

// Ten equal ranges, and the top mark by itself.
function showHistogram() {
  const low = Math.min(0, scores[0] ?? 0);
  const high = Math.max(maximum ?? 0, scores.at(-1) ?? 0) || 1;
  const edge = (index) => rounded(low + (high - low) * index / 10);
  const bins = Array.from({length: 11}, () => []);
  for (const student of marked) {
    bins[Math.floor((pointsOf(student) - low) / (high - low) * 10 + 1e-9)].push(student);
  }
  if (isByTests) byId("histogram").previousElementSibling.textContent = "Points from tests";
  const tallest = Math.max(1, ...bins.map((bin) => bin.length));
  byId("histogram").append(...bins.map((bin, index) => {
    const label = index === 10 ? `${isByTests ? "Points" : "Mark"} ${edge(10)}` :
        `${isByTests ? "Points" : "Marks"} ${edge(index)} to below ${edge(index + 1)}`;
    return filterButton(label, bin, label, element("b", {}, bin.length || ""),
                        element("i", {style: `height: ${136 * bin.length / tallest}px`}),
                        element("span", {class: "soft"}, edge(index)));
  }));
}

function showRanking(list, buttons, otherwise) {
  list.append(...buttons.length > 0 ? buttons.slice(0, 6) : [element("p", {class: "soft"}, otherwise)]);
}

function showHardest() {
  const ranked = cases
      .map((name, index) => ({name, members: students.filter((student) => fails(student, index))}))
      .filter(({members}) => members.length > 0)
      .sort((a, b) => b.members.length - a.members.length);
  showRanking(byId("hardest"), ranked.map(({name, members}) => filterButton(
      `Fail ${name}`, members, name, element("span", {}, withoutSuite(name)),
      element("span", {}, element("i", {style: `width: ${100 * members.length / ranked[0].members.length}%`})),
      element("b", {}, members.length))), "Nobody failed a case.");
}

function describeFailures(student) {
  if (!/[^C]/.test(student.cells)) return "do not compile";
  const failed = cases.filter((name, index) => !"A-".includes(student.cells[index]));
  return failed.length === cases.length ? "every case" : failed.map(shortName).join(", ");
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
      "Same failures", members, describeFailures(members[0]),
      element("b", {}, countOf(members.length, "student")),
      element("span", {}, describeFailures(members[0])))), "No two students fail the same cases.");
}

showHeader();
showAttention();
showHistogram();
showHardest();
showGroups();
byId("kind").append(...kinds.map(([name]) => element("option", {}, name)));
byId("kind").onchange = byId("search").oninput = applyFilters;
byId("chosen").onclick = () => {
  choose(null);
  byId("search").focus();
};
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input") || details.dialog.open) return;
  event.preventDefault();
  byId("search").focus();
});
applyFilters();
