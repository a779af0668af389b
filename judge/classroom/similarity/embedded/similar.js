// The list of similar pairs, and the dialog for the one that the view's "pair" names.
if (byId("similar")) {
  const section = byId("similar");
  const links = [...section.querySelectorAll("a")];
  const rows = links.map((link, at) => (
    {name: link.lastElementChild.textContent, key: link.dataset.pair, details: `pair${at}`}));
  const pairs = new Details("pair");
  const {dialog, content} = pairs;
  dialog.id = "pair";
  dialog.ariaLabel = "Two programs side by side";

  const findOpposite = (block) => {
    const both = [...content.querySelectorAll(`[data-stretch="${block.dataset.stretch}"]`)];
    for (const old of content.querySelectorAll(".found")) old.classList.remove("found");
    for (const one of both) one.classList.add("found");
    const other = both.find((one) => one.parentNode !== block.parentNode);
    const height = Math.max(0, block.offsetTop - block.parentNode.scrollTop);
    other?.parentNode.scrollTo(0, other.offsetTop - height);
  };

  const layOut = (block) => {
    const {line, stretch} = block.dataset;
    delete block.dataset.line;
    block.replaceChildren(...block.textContent.split("\n").map(
        (text, i) => element("div", {class: "line", "data-number": Number(line) + i}, text)));
    if (!stretch) return;
    block.prepend(element("button", {
      title: `Find stretch ${stretch} on the other side`, onclick: () => findOpposite(block),
    }, stretch));
  };

  const layOutPair = () => {
    content.querySelectorAll("[data-line]").forEach(layOut);
    for (const listing of content.querySelectorAll(".listing")) {
      const top = listing.querySelector("[data-stretch]")?.offsetTop ?? 0;
      if (top > listing.clientHeight / 2) listing.scrollTo(0, top - 60);
    }
  };

  links.forEach((link, at) => {
    link.href = view.linkTo({pair: rows[at].key});
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      pairs.open(rows[at]);
    };
  });

  byId("students").before(section);
  const more = section.querySelector("button");
  const firstHidden = links.find((link) => link.offsetParent === null);
  more.textContent = `Show all ${links.length}`;
  more.hidden = !firstHidden;
  more.onclick = () => {
    section.classList.add("whole");
    more.hidden = true;
    firstHidden.focus();
  };
  pairs.follow(() => [rows]);
  view.watch(["pair", "case"], layOutPair);
}
