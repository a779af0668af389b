"use strict";
// The list of similar pairs, and the dialog for the one that the view's "pair" names.
{
  const section = byId("similar");
  const links = [...section.querySelectorAll("a")];
  const keys = links.map((link) => link.dataset.pair);
  const templates = document.querySelectorAll("template[data-pair]");
  const place = () => keys.indexOf(view.get("pair"));

  const step = (by) => {
    const key = keys[place() + by];
    if (key) view.go({pair: key}, {replace: true});
  };
  const close = () => view.go({pair: ""});
  const control = (label, onclick) => element("button", {class: "control", onclick}, label);
  const previous = control("\u2190 Previous", () => step(-1));
  const next = control("Next \u2192", () => step(1));
  const content = element("article", {tabindex: -1, autofocus: ""});
  const dialog = element("dialog", {id: "pair", "aria-label": "Two programs side by side"},
                         element("nav", {}, previous, next, control("Close", close)), content);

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
    block.replaceChildren(...block.textContent.split("\n").map(
        (text, i) => element("div", {class: "line", "data-number": Number(line) + i}, text)));
    if (!stretch) return;
    block.prepend(element("button", {
      "aria-label": `Find stretch ${stretch} on the other side`, onclick: () => findOpposite(block),
    }, stretch));
  };

  const showPair = () => {
    const at = place();
    if (at < 0) {
      dialog.close();
      return;
    }
    content.replaceChildren(templates[at].content.cloneNode(true));
    content.querySelectorAll("[data-line]").forEach(layOut);
    previous.disabled = at === 0;
    next.disabled = at === keys.length - 1;
    if (!dialog.open) dialog.showModal();
    content.focus();
    for (const listing of content.querySelectorAll(".listing")) {
      const top = listing.querySelector("[data-stretch]")?.offsetTop ?? 0;
      if (top > listing.clientHeight / 2) listing.scrollTo(0, top - 60);
    }
  };

  dialog.onclose = () => {
    if (!dialog.open && place() >= 0) close();
  };
  dialog.onclick = (event) => {
    if (event.target === dialog) close();
  };
  dialog.onkeydown = (event) => {
    // The page's own keys would act behind the dialog.
    event.stopPropagation();
    const by = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (by && !event.altKey) step(by);
  };
  for (const link of links) {
    link.href = view.linkTo({pair: link.dataset.pair});
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      view.go({pair: link.dataset.pair});
    };
  }

  byId("students").before(section);
  document.body.append(dialog);
  const more = section.querySelector("button");
  const firstHidden = links.find((link) => link.offsetParent === null);
  more.textContent = `Show all ${links.length}`;
  more.hidden = !firstHidden;
  more.onclick = () => {
    section.classList.add("whole");
    more.hidden = true;
    firstHidden.focus();
  };
  view.watch(["pair"], showPair);
}
