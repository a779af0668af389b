// What a report shows is in its address, as in report.html#search=chen&student=48213. So every view
// has a link, and Back and Forward return to it. A control only calls view.go(), and each part of
// the page draws itself from view.get() in the function that it gave to view.watch().
const view = {
  watchers: [],

  // The parameter's text, or "".
  get: (name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? "",

  // The link to this view with some parameters changed. "" takes one away.
  linkTo(changes) {
    const parameters = new URLSearchParams(location.hash.slice(1));
    for (const [name, value] of Object.entries(changes)) {
      if (value === "") parameters.delete(name);
      else parameters.set(name, value);
    }
    return `#${String(parameters).replaceAll("%2F", "/")}`;
  },

  // With `replace`, the present view is not one that Back returns to.
  go(changes, {replace = false} = {}) {
    const link = this.linkTo(changes);
    if (link === this.linkTo({})) return;
    history[replace ? "replaceState" : "pushState"](null, "", link);
    this.announce();
  },

  // Calls `show` now, and whenever one of the named parameters changes, in the order of watching.
  watch(names, show) {
    let shown = null;
    const watcher = () => {
      const wanted = JSON.stringify(names.map(this.get));
      if (wanted === shown) return;
      shown = wanted;
      show();
    };
    this.watchers.push(watcher);
    watcher();
  },

  announce() {
    for (const watcher of this.watchers) watcher();
  },
};

addEventListener("popstate", () => view.announce());
