const details = new Details();
const timeText = (seconds) =>
  seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${Number(seconds.toFixed(2))} s`;

function findingsList(findings) {
  const letters = {ok: "A", warning: "T", error: "W"};
  return element("ul", {class: "findings"}, ...findings.map(({level, text}) => element(
      "li", {}, element("span", {class: `badge v${letters[level]}`}, level), element("span", {}, text))));
}

function showGrid(section, {cases, rows}) {
  const isScored = rows.some((row) => row.score !== null);
  new HeatMap(section, {
    label: "Submissions by cases", cases, rows, details,
    fields: [
      {title: "Submission", width: innerWidth < 700 ? 130 : 310, key: (row) => row.name,
       show: (row) => element("bdi", {title: row.name}, row.name)},
      {title: "Verdict", width: 80, key: (row) => row.verdict,
       show: (row) => row.verdict ? verdictBadge(row.verdict) : "skipped"},
      {title: "Expected", width: 92, key: (row) => Number(row.asExpected),
       show: (row) => row.asExpected ? (row.verdict ? "yes" : "") : element("b", {}, "\u2717 no")},
      ...isScored ? [{title: "Score", width: 72, class: "number", key: (row) => row.score,
                      show: (row) => row.score === null ? "" : Number(row.score.toFixed(2))}] : [],
      {title: "Slowest", width: 84, class: "number", key: (row) => row.slowest,
       show: (row) => row.verdict ? timeText(row.slowest) : ""},
    ],
  });
}

// A dot for each case, on a logarithmic axis from a millisecond to well past the limit.
function timePlot({rows, limit}) {
  const least = 0.001;
  const most = 2 * Math.max(limit, ...rows.map((row) => row.slowest));
  const left = (seconds) =>
    `left: ${(100 * Math.log(Math.max(seconds, least) / least) / Math.log(most / least)).toFixed(1)}%`;
  const ticks = [0.001, 0.01, 0.1, 1, 10, 100].filter((tick) => tick < limit / 2.5);
  const line = (name, ...marks) => [element("span", {}, name), element("div", {class: "track"}, ...marks)];
  const dots = (row) => {
    const byPlace = new Map(row.times.map((time) => [left(time.cpu) + time.verdict, time]));
    return [...byPlace.values()].map(({name, verdict, cpu}) => element(
        "i", {class: `v${verdict[0]}`, style: left(cpu), title: `${name}: ${verdict}, ${timeText(cpu)}`}));
  };
  return element(
      "div", {class: "plot", role: "img", "aria-label": "Each case's time; the grid above has the slowest"},
      ...line("", ...ticks.map((tick) => element("span", {class: "soft", style: left(tick)}, timeText(tick))),
              element("span", {style: left(limit)}, element("b", {}, `limit ${timeText(limit)}`))),
      ...rows.flatMap((row) => line(
          row.name + (row.remembered ? " *" : ""),
          ...ticks.map((tick) => element("hr", {style: left(tick)})),
          element("hr", {class: "limit", style: left(limit)}), ...dots(row))));
}

function showProblem(problem) {
  const figures = element("dl", {class: "figures"});
  const verdict = element("span", {class: `badge v${problem.ok ? "A" : "W"}`}, problem.ok ? "Passes" : "Fails");
  const part = element(
      "div", {class: "problem"},
      element("header", {}, element("div", {}, element("h1", {}, problem.title), verdict), figures));
  byId("problems").append(part);
  const section = (title, ...children) =>
    part.appendChild(element("section", {}, element("h2", {}, title), ...children));
  section("Checks", findingsList(problem.findings));
  if (problem.rows.length === 0 || problem.cases.length === 0) return;
  showFigures(figures, [["Cases", problem.cases.length], ["Submissions", problem.rows.length],
                        [problem.inferred ? "Time limit, inferred" : "Time limit", timeText(problem.limit)]]);
  showGrid(section("Verdicts"), problem);
  section("CPU time against the limit", timePlot(problem), !problem.rows.some((row) => row.remembered) ? "" :
      element("p", {class: "soft"}, "* Timed in an earlier run; --fresh times it again."));
}

data.forEach(showProblem);
