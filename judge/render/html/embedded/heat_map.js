// The parts that the reports share. Text reaches the page only as text nodes and attributes.

const verdictNames = {
  A: "Accepted", W: "Wrong answer", T: "Time limit", R: "Run-time error", M: "Memory limit",
  O: "Output limit", C: "Compile error", J: "Judge error", "-": "Not run",
};

const byId = (id) => document.getElementById(id);
const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
// All the tests of a suite begin alike, as in "test_stats/test_mean" or "heap_test/Heap.Pops".
const withoutSuite = (name) => name.replace(/^[^/]*test[^/]*\/(\w+[.:]+)?(test_)?(?=\D)/i, "");
const shortName = (name) => withoutSuite(name.replace(/(^|\/)secret\//, "$1"));

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    else if (value !== null && value !== false) made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

function showFigures(list, figures) {
  for (const [label, value] of figures) {
    list.append(element("div", {}, element("dt", {}, label), element("dd", {}, value)));
  }
}

// Shows the <template> of one of a list of rows, with the others a key press away.
class Details {
  constructor() {
    const button = (label, onclick) => element("button", {class: "control", onclick}, label);
    this.previous = button("\u2190 Previous", () => this.show(this.at - 1));
    this.next = button("Next \u2192", () => this.show(this.at + 1));
    this.content = element("article", {tabindex: -1, autofocus: ""});
    const close = button("Close", () => this.dialog.close());
    this.dialog = element("dialog", {"aria-label": "Details"},
                          element("nav", {}, this.previous, this.next, close), this.content);
    this.dialog.onclick = (event) => {
      if (event.target === this.dialog) this.dialog.close();
    };
    this.dialog.onkeydown = (event) => {
      const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
      if (step && !event.target.matches(".code")) this.show(this.at + step);
    };
    document.body.append(this.dialog);
  }

  open(rows, at) {
    this.rows = rows;
    this.dialog.showModal();
    this.show(at);
  }

  show(at) {
    if (at < 0 || at >= this.rows.length) return;
    this.at = at;
    this.content.replaceChildren(byId(this.rows[at].details).content.cloneNode(true));
    this.previous.disabled = at === 0;
    this.next.disabled = at === this.rows.length - 1;
    this.content.focus({preventScroll: true});
    this.dialog.scrollTop = 0;
  }
}

// Rows by cases. A row has `name`, `cells` (a verdict's letter for each case) and `details` (the id
// of its template). A field has `title`, `width`, `key(row)` to sort by and `show(row)`.
// Only the rows in view are in the document, so its cost does not depend on their number.
class HeatMap {
  static rowHeight = 26;
  static made = 0;

  constructor(parent, {label, fields, cases, rows, details}) {
    Object.assign(this, {fields, cases, rows, details});
    this.activeId = `active-${HeatMap.made++}`;
    this.sorting = {column: 0, direction: 1};
    this.active = {row: 0, column: 0};
    this.head = element("div", {role: "row", class: "head"});
    this.body = element("div", {role: "rowgroup"});
    this.grid = element("div", {class: "heat", role: "grid", tabindex: 0, "aria-label": label,
                                "aria-activedescendant": this.activeId}, this.head, this.body);
    this.status = element("output", {}, "Arrow keys move; Enter opens a row or sorts by a heading.");
    const legend = Object.entries(verdictNames)
        .filter(([letter]) => rows.some((row) => row.cells.includes(letter)))
        .map(([letter, name]) => element("span", {class: `badge v${letter}`}, name));
    parent.append(this.grid, element("div", {class: "legend"}, ...legend, this.status));

    this.grid.onscroll = () => this.drawRows();
    this.grid.onkeydown = (event) => this.press(event);
    this.grid.onclick = (event) => {
      const place = this.placeOf(event.target);
      if (place) this.activate(place);
    };
    this.grid.onmouseover = (event) => this.describe(this.placeOf(event.target));
    addEventListener("resize", () => this.draw());
    this.filter(() => true);
  }

  filter(isWanted) {
    this.shown = this.rows.filter(isWanted);
    this.active.row = Math.min(0, this.shown.length - 1);
    this.grid.scrollTop = 0;
    this.sort();
  }

  // Rows that lack the value come last in either direction.
  sort() {
    const {column, direction} = this.sorting;
    const key = this.fields[column]?.key ??
        ((row) => "WTRMOCJA-".indexOf(row.cells[column - this.fields.length]));
    const collator = new Intl.Collator(undefined, {numeric: true});
    this.shown.sort((first, second) => {
      const [a, b] = [key(first), key(second)];
      if (a === null || b === null) return (a === null) - (b === null);
      return direction * (typeof a === "string" ? collator.compare(a, b) : a - b);
    });
    this.draw();
  }

  placeOf(target) {
    const cell = target.closest("[role=gridcell], [role=columnheader]");
    if (!cell) return null;
    const row = cell.parentNode;
    return {row: row.getAttribute("aria-rowindex") - 2, column: [...row.children].indexOf(cell)};
  }

  describe(place) {
    const index = place ? place.column - this.fields.length : -1;
    if (index < 0) return;
    const row = this.shown[place.row];
    this.status.textContent = !row ? this.cases[index] :
        `${row.name}, ${this.cases[index]}: ${verdictNames[row.cells[index]]}`;
  }

  activate(place) {
    this.active = place;
    if (place.row >= 0) {
      this.draw();
      this.details.open(this.shown, place.row);
      return;
    }
    const isAgain = this.sorting.column === place.column;
    this.sorting = {column: place.column, direction: isAgain ? -this.sorting.direction : 1};
    this.sort();
  }

  press(event) {
    const page = Math.floor(this.grid.clientHeight / HeatMap.rowHeight / 2);
    const move = {
      ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
      PageUp: [-page, 0], PageDown: [page, 0], Home: [-this.active.row, 0], End: [Infinity, 0],
    }[event.key];
    if (!move && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!move) {
      this.activate(this.active);
      return;
    }
    const within = (value, low, count) => Math.max(low, Math.min(value, count - 1));
    this.active = {
      row: within(this.active.row + move[0], -1, this.shown.length),
      column: within(this.active.column + move[1], 0, this.fields.length + this.cases.length),
    };
    const top = this.active.row * HeatMap.rowHeight;
    const room = this.grid.clientHeight - this.head.offsetHeight - HeatMap.rowHeight;
    this.grid.scrollTop = Math.min(Math.max(this.grid.scrollTop, top - room), top);
    this.draw();
    this.grid.style.scrollPaddingLeft = `${this.fields[0].width}px`;
    byId(this.activeId).scrollIntoView({block: "nearest", inline: "nearest"});
    this.describe(this.active);
  }

  fillRow(line, index, role, texts, cells) {
    line.setAttribute("aria-rowindex", index + 2);
    line.replaceChildren(...this.fields.map((field, column) => element(
        "div", {role, class: `text ${field.class ?? ""}`, style: `width: ${field.width}px`},
        ...[texts[column]].flat())), ...cells);
    if (index !== this.active.row) return line;
    const active = line.children[this.active.column];
    active.id = this.activeId;
    active.classList.add("active");
    return line;
  }

  draw() {
    const room = this.fields.reduce((left, field) => left - field.width, this.grid.offsetWidth - 20);
    const width = Math.max(9, Math.min(60, Math.floor(room / this.cases.length) - 2));
    this.grid.style.setProperty("--cell", `${width}px`);
    this.grid.setAttribute("aria-rowcount", this.shown.length + 1);
    const role = "columnheader";
    this.fillRow(this.head, -1, role, this.fields.map((field) => field.title),
                 this.cases.map((title) => element("div", {role, class: "cell", title}, shortName(title))));
    this.head.children[this.sorting.column].setAttribute(
        "aria-sort", this.sorting.direction > 0 ? "ascending" : "descending");
    this.first = null;
    this.drawRows();
  }

  drawRows() {
    const margin = 8;
    const top = Math.floor(this.grid.scrollTop / HeatMap.rowHeight);
    const first = Math.max(0, top - top % margin - margin);
    if (first === this.first) return;
    this.first = first;
    const count = Math.ceil(innerHeight / HeatMap.rowHeight) + 2 * margin;
    this.body.style.height = `${this.shown.length * HeatMap.rowHeight}px`;
    this.body.style.paddingTop = `${first * HeatMap.rowHeight}px`;
    const role = "gridcell";
    const cellOf = (letter) => element(
        "div", {role, class: `cell v${letter}`, "aria-label": verdictNames[letter]},
        "A-".includes(letter) ? "" : letter);
    this.body.replaceChildren(...this.shown.slice(first, first + count).map((row, i) => this.fillRow(
        element("div", {role: "row"}), first + i, role, this.fields.map((field) => field.show(row)),
        [...row.cells].map(cellOf))));
  }
}

function verdictBadge(code) {
  return element("span", {class: `badge v${code[0]}`, title: verdictNames[code[0]]}, code);
}
