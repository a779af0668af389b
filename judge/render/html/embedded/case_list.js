// A submission's cases, each of which unfolds into its evidence. case_lists.cpp describes the data.
class CaseLists {
  static leftOut = -1;

  constructor() {
    this.scripts = [...document.querySelectorAll("script.case-list")];
    this.firsts = this.scripts.map((script) => Number(script.dataset.first));
    this.parsed = [];
  }

  list(index) {
    return this.parsed[index] ??= JSON.parse(this.scripts[index].textContent);
  }

  value(number) {
    const index = this.firsts.findLastIndex((first) => first <= number);
    return this.list(index).values[number - this.firsts[index]];
  }

  pane(number) {
    const [heading, textNumber, firstLine, continues, start, length] = this.value(number);
    const text = this.value(textNumber);
    let content = [text];
    if (start !== undefined) {
      const bytes = new TextEncoder().encode(text);
      const piece = (...range) => new TextDecoder("utf-8", {ignoreBOM: true}).decode(bytes.slice(...range));
      content = [piece(0, start), element("mark", {}, piece(start, start + length)), piece(start + length)];
    }
    const numbers = text.split("\n").map((line, at) => firstLine + at).concat(continues ? "\u22ee" : []);
    return element("figure", {}, element("figcaption", {}, this.value(heading)), element(
        "div", {class: "code", tabindex: 0},
        firstLine ? element("pre", {"aria-hidden": "true"}, numbers.join("\n")) : "",
        element("pre", {}, ...content, text ? "" : element("i", {}, "nothing"))));
  }

  // `advice(what, options)` tells how to see what the report lacks.
  evidence(number, hasVisualizer, advice) {
    if (number === null) return [];
    if (number === CaseLists.leftOut) return advice("This case's evidence is left out, to keep the report small.", "");
    const [opening, rows, picture, closing] = this.value(number);
    const panes = (numbers) => numbers.map((pane) => this.pane(pane));
    return [
      ...panes(opening), ...rows.map((row) => element("div", {class: "panes"}, ...panes(row))),
      picture === null ? "" : element("p", {}, element("img", {alt: "A picture of the case", src: this.value(picture)})),
      ...panes(closing),
      ...picture === null && hasVisualizer ? advice("This case's picture is not in the report.", " --picture case.svg") : [],
    ];
  }

  item(origin, [name, argument, verdict, points, messages, evidence]) {
    const message = messages === null || messages === CaseLists.leftOut ? "" : this.value(messages);
    const line = [element("span", {class: "name"}, ...breakable(this.value(name))),
                  element("span", {class: "points"}, this.value(points)), verdictInWords(this.value(verdict))];
    if (this.value(verdict) === "A") return element("div", {class: "passed"}, ...line);
    const advice = (what, options) => [
      element("p", {class: "soft"}, `${what} To see it, ${origin.preparation}:`),
      element("pre", {class: "command"}, `${origin.command} --case ${this.value(argument)}${options}`)];
    const item = element("details", {"data-case": origin.prefix + this.value(name)},
                         element("summary", {}, ...line, element("span", {class: "message"}, message)));
    item.unfold = () => {
      item.open = true;
      if (item.children.length > 1) return;
      const number = evidence ?? (messages === CaseLists.leftOut ? messages : null);
      item.append(element("div", {}, ...this.evidence(number, origin.has_visualizer, advice)));
    };
    item.ontoggle = () => item.open && item.unfold();
    return item;
  }

  // Fills the places that result.html leaves.
  fill(parent) {
    for (const place of parent.querySelectorAll(".cases")) {
      const {origin, cases} = this.list(place.dataset.list);
      const items = cases.map((fields) => this.item(origin, fields));
      if (items.length === 0) continue;
      const failed = items.filter((item) => item.unfold).length;
      const areTests = this.value(cases[0][3]) !== "";
      place.append(element("h3", {}, areTests ? `${items.length - failed} of ${countOf(items.length, "test")} passed` :
                                                countOf(failed, "failed case")), ...items);
    }
  }
}

