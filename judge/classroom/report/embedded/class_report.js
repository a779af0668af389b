// The students' heat map and its filters. The view has `search`, `show` (the menu), `among` (the bar,
// case or group that is pressed), `sort`, `student` and `case`.
const {students, cases} = data;
for (const student of students) student.key = student.id || student.name;
// While points by hand are wanting, the figures are those of the tests.
const isByTests = students.some((student) => student.awaits_points);
const details = new Details("student");

// What `among` may name. Each has `label`, `members`, and `caseName` if it is about one case.
const choices = new Map();
const chosen = () => choices.get(view.get("among"));

// On a phone, what short names do not need is left to the cases.
const nameWidth = Math.min(150, Math.max(
    70, ...students.map(({name, late}) => 9 * name.length + (late ? 56 : 8))));

const map = new HeatMap(byId("students"), {
  label: "Students by cases", cases, rows: students,
  open: (student, caseName) => details.open(student, caseName ?? chosen()?.caseName),
  fields: [
    {title: "Name", width: 200, narrowWidth: nameWidth, class: "who", key: (row) => row.name,
     show: (row) => [element("bdi", {title: row.name}, row.name),
                     row.late ? element("span", {class: "badge v-"}, "late") : ""]},
    ...students.some((row) => row.id !== row.name) ?
        [{title: "Id", width: 90, class: "soft", key: (row) => row.id, show: (row) => row.id}] : [],
    ...data.has_more_than_tests ?
        [{title: "Tests", width: 64, narrowWidth: isByTests && 54, class: "number", key: (row) => row.tests,
          show: (row) => row.tests ?? "\u2013"}] : [],
    {title: "Mark", width: 72, class: "number", key: (row) => row.score,
     narrowWidth: (!isByTests || students.some((row) => row.score !== null)) && 54,
     show: (row) => row.score ?? "\u2013"},
    {title: "Verdict", width: 80, narrowWidth: 62, key: (row) => row.verdict,
     show: (row) => row.verdict ? verdictBadge(row.verdict) : ""},
  ],
});

const kinds = new Map([
  ["Everyone", () => true],
  ["No mark", (student) => student.score === null],
  ["Handed in nothing", (student) => student.is_absent],
  ["Late", (student) => student.late],
  ["Overridden", (student) => student.is_overridden],
  ...[...new Set(students.flatMap((student) => student.would_pass_with))].map((setting) =>
      [`Would gain by ${setting}`, (student) => student.would_pass_with.includes(setting)]),
  ["With a note", (student) => student.note !== ""],
  ...Object.entries(verdictNames).map(
      ([letter, name]) => [name, (student) => student.verdict?.[0] === letter]),
].filter(([, test]) => students.some(test)));

function applyFilters() {
  const kind = kinds.has(view.get("show")) ? view.get("show") : "Everyone";
  const choice = chosen();
  const matches = matcherOf(view.get("search"));
  map.filter((student) => kinds.get(kind)(student) && (!choice || choice.members.has(student)) &&
                          matches(`${student.name} ${student.id}`));
  byId("kind").value = kind;
  if (byId("search").value !== view.get("search")) byId("search").value = view.get("search");
  byId("count").textContent = `${map.shown.length} of ${students.length}`;
  byId("chosen").hidden = !choice;
  byId("chosen").textContent = choice ? `${choice.label} \u00d7` : "";
  for (const one of choices.values()) one.button.setAttribute("aria-pressed", one === choice);
}

// A button that narrows the heat map to `members`. `key` stands for it in a link.
function filterButton({key, label, members, title = label, caseName}, ...children) {
  const button = element("button", {
    title: `${title}: ${countOf(members.length, "student")}`, disabled: members.length === 0 && "",
    onclick: () => view.go({among: view.get("among") === key ? "" : key}),
  }, ...children);
  choices.set(key, {button, label, members: new Set(members), caseName});
  return button;
}

// Call it once all the filter buttons are made.
function showStudents() {
  byId("kind").append(...[...kinds.keys()].map((name) => element("option", {value: name}, name)));
  byId("kind").onchange = ({target}) => view.go({show: target.selectedIndex === 0 ? "" : target.value});
  // Back undoes a whole search, and not a letter of it.
  byId("search").oninput = ({target}) => view.go(
      {search: target.value}, {replace: view.get("search") !== "" && target.value !== ""});
  byId("chosen").onclick = () => {
    view.go({among: ""});
    byId("search").focus();
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input") || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    byId("search").focus();
  });
  view.watch(["search", "show", "among"], applyFilters);
  details.follow(() => [map.shown, students]);
}

