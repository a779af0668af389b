// Rows by cases. A row has `name`, and in `cells` a verdict's letter for each case. A field has
// `title`, `width`, `key(row)` to sort by, `show(row, isNarrow)`, and `narrowWidth` if it is to be
// shown on a phone. `open(row, caseName)` is called for a press on a row, and the view's
// `sortParameter` holds the order. Except in print, only the rows in view are in the document, so
// its cost does not depend on their number.
class HeatMap {
  static rowHeight = 26;
  static made = 0;

  constructor(parent, {label, fields, cases, rows, open, sortParameter = "sort"}) {
    Object.assign(this, {allFields: fields, cases, rows, open, sortParameter});
    this.labels = distinctLabels(shortNames(cases), 22);
    this.shown = [...rows];
    this.activeId = `active-${HeatMap.made++}`;
    this.active = {row: 0, column: 0};
    this.head = element("div", {role: "row", class: "head"});
    this.body = element("div", {role: "rowgroup"});
    this.grid = element("div", {class: "heat", role: "grid", tabindex: 0, "aria-label": label,
                                "aria-activedescendant": this.activeId}, this.head, this.body);
    this.status = element("output", {}, "Arrow keys move; Enter opens a row or sorts by a heading.");
    const legend = Object.keys(verdictNames)
        .filter((letter) => rows.some((row) => row.cells.includes(letter))).map(verdictInWords);
    parent.append(this.grid, element("div", {class: "legend"}, ...legend, this.status));

    this.grid.onscroll = () => this.drawRows();
    this.grid.onkeydown = (event) => this.press(event);
    this.grid.onclick = (event) => {
      const place = this.placeOf(event.target);
      if (place) this.activate(place);
    };
    this.grid.onmouseover = (event) => this.describe(this.placeOf(event.target));
    addEventListener("resize", () => this.draw());
    for (const name of ["beforeprint", "afterprint"]) {
      addEventListener(name, () => {
        this.isPrinting = name === "beforeprint";
        this.draw();
      });
    }
    view.watch([sortParameter], () => this.sort());
  }

  filter(isWanted) {
    this.shown = this.rows.filter(isWanted);
    this.active.row = Math.min(0, this.shown.length - 1);
    this.grid.scrollTop = 0;
    this.sort();
  }

  // The view has a field's title or a case's name, after "-" for the reverse.
  get sorting() {
    const wanted = view.get(this.sortParameter);
    const heading = wanted.replace(/^-/, "");
    const isKnown = this.cases.includes(heading) || this.allFields.some((field) => field.title === heading);
    return {heading: isKnown ? heading : this.allFields[0].title, direction: wanted === heading ? 1 : -1};
  }

  get headings() {
    return [...this.fields.map((field) => field.title), ...this.cases];
  }

  // Rows that lack the value come last in either direction.
  sort() {
    const {heading, direction} = this.sorting;
    const index = this.cases.indexOf(heading);
    const key = this.allFields.find((field) => field.title === heading)?.key ??
        ((row) => "WTRMOCJA-".indexOf(row.cells[index]));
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
      this.open(this.shown[place.row], this.cases[place.column - this.fields.length]);
      return;
    }
    const heading = this.headings[place.column];
    const isAgain = this.sorting.heading === heading && this.sorting.direction > 0;
    view.go({[this.sortParameter]: (isAgain ? "-" : "") + heading}, {replace: true});
  }

  press(event) {
    const page = Math.floor(this.grid.clientHeight / HeatMap.rowHeight / 2);
    const move = {
      ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
      PageUp: [-page, 0], PageDown: [page, 0], Home: [-this.active.row, 0], End: [Infinity, 0],
    }[event.key];
    if (event.altKey || event.metaKey) return;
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
    this.isNarrow = innerWidth < 700 && !this.isPrinting;
    this.fields = !this.isNarrow ? this.allFields : this.allFields.filter((field) => field.narrowWidth)
        .map((field) => ({...field, width: field.narrowWidth}));
    this.active.column = Math.min(this.active.column, this.headings.length - 1);
    const room = this.fields.reduce((left, field) => left - field.width, this.grid.offsetWidth - 20);
    const width = Math.max(this.isNarrow ? 20 : 9, Math.min(60, Math.floor(room / this.cases.length) - 2));
    this.grid.style.setProperty("--cell", `${width}px`);
    this.grid.style.setProperty("--cases", this.cases.length);
    this.grid.setAttribute("aria-rowcount", this.shown.length + 1);
    const role = "columnheader";
    this.fillRow(this.head, -1, role, this.fields.map((field) => field.title),
                 this.cases.map((title, at) => element("div", {role, class: "cell", title}, this.labels[at])));
    const {heading, direction} = this.sorting;
    this.head.children[this.headings.indexOf(heading)]?.setAttribute(
        "aria-sort", direction > 0 ? "ascending" : "descending");
    this.first = null;
    this.drawRows();
  }

  drawRows() {
    const margin = 8;
    const top = Math.floor(this.grid.scrollTop / HeatMap.rowHeight);
    const first = this.isPrinting ? 0 : Math.max(0, top - top % margin - margin);
    if (first === this.first) return;
    this.first = first;
    const count = this.isPrinting ? Infinity : Math.ceil(innerHeight / HeatMap.rowHeight) + 2 * margin;
    this.body.style.height = `${this.shown.length * HeatMap.rowHeight}px`;
    this.body.style.paddingTop = `${first * HeatMap.rowHeight}px`;
    const role = "gridcell";
    const cellOf = (letter) => element(
        "div", {role, class: `cell v${letter}`, "aria-label": verdictNames[letter]},
        "A-".includes(letter) ? "" : letter);
    this.body.replaceChildren(...this.shown.slice(first, first + count).map((row, i) => this.fillRow(
        element("div", {role: "row"}), first + i, role,
        this.fields.map((field) => field.show(row, this.isNarrow)), [...row.cells].map(cellOf))));
  }
}

