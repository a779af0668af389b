// The dialog that shows one row's <template>, with the other rows a key press away. A row has
// `name`, `key` (what stands for it in a link) and `details` (the id of its template).
class Details {
  // The view's `parameter` is the open row's key, and its `case` is the case to unfold.
  constructor(parameter) {
    this.parameter = parameter;
    this.lists = new CaseLists();
    const button = (label, onclick, ...text) =>
      element("button", {class: "control", "aria-label": label, onclick}, ...text);
    const word = (text) => element("span", {class: "wide"}, text);
    this.previous = button("Previous", () => this.step(-1), "\u2190", word(" Previous"));
    this.next = button("Next", () => this.step(1), word("Next "), "\u2192");
    this.title = element("bdi");
    this.content = element("article", {tabindex: -1, autofocus: ""});
    this.dialog = element(
        "dialog", {"aria-label": "Details"},
        element("nav", {}, this.previous, this.next, this.title, button("Close", () => this.close(), "Close")),
        this.content);
    this.dialog.oncancel = () => this.close();
    this.dialog.onclick = (event) => {
      if (event.target === this.dialog) this.close();
      const item = event.target.closest("summary")?.parentNode;
      if (!item?.dataset.case) return;
      event.preventDefault();
      if (item.open) item.open = false;
      else item.unfold();
      this.unfolded = item.open ? item.dataset.case : "";
      view.go({case: this.unfolded}, {replace: true});
    };
    this.dialog.onkeydown = (event) => {
      const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
      // With Alt, these keys are Back and Forward.
      if (step && !event.altKey && !event.metaKey && !event.target.matches(".code")) this.step(step);
    };
    document.body.append(this.dialog);
  }

  // Starts to follow the view. `rowLists()` gives the lists in which to look for the open row; the
  // first that has it is the one to step through.
  follow(rowLists) {
    this.rowLists = rowLists;
    view.watch([this.parameter, "case"], () => this.show());
  }

  open(row, caseName = "") {
    view.go({[this.parameter]: row.key, case: caseName});
  }

  close() {
    view.go({[this.parameter]: "", case: ""});
  }

  step(by) {
    const row = this.rows[this.rows.indexOf(this.row) + by];
    if (row) view.go({[this.parameter]: row.key}, {replace: true});
  }

  show() {
    const key = view.get(this.parameter);
    const isWanted = (row) => key !== "" && row.key === key;
    this.rows = this.rowLists().find((rows) => rows.some(isWanted));
    const row = this.rows?.find(isWanted);
    if (row && row === this.row && this.unfolded === view.get("case")) return;
    this.row = row;
    this.unfolded = view.get("case");
    if (!row) {
      this.dialog.close();
      return;
    }
    this.title.textContent = row.name;
    this.previous.disabled = row === this.rows[0];
    this.next.disabled = row === this.rows.at(-1);
    this.content.replaceChildren(byId(row.details).content.cloneNode(true));
    this.lists.fill(this.content);
    if (!this.dialog.open) this.dialog.showModal();
    this.content.focus({preventScroll: true});
    this.dialog.scrollTop = 0;
    this.unfoldCase();
  }

  // The view's case if this row failed it, or else the first that it failed.
  unfoldCase() {
    const items = [...this.content.querySelectorAll("[data-case]")];
    const wanted = items.find((item) => item.dataset.case === this.unfolded);
    (wanted ?? items[0])?.unfold();
    if (wanted?.getBoundingClientRect().bottom > this.dialog.getBoundingClientRect().bottom) {
      wanted.scrollIntoView();
    }
  }
}

