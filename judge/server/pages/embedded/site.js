"use strict";

// The page that a response holds.
async function pageIn(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Replaces an element with its namesake at `address` whenever there is news, for as long as that
// has data-since and stays in the page. The server holds each request until then.
async function follow(element, address) {
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  while (element.isConnected && element.dataset.since) {
    // A browser has few connections for each server, so hidden tabs must not hold them.
    if (document.hidden) {
      await new Promise((resume) => addEventListener("visibilitychange", resume, {once: true}));
      continue;
    }
    const url = new URL(address, location);
    url.searchParams.set("since", element.dataset.since);
    const started = performance.now();
    let next;
    try {
      const response = await fetch(url);
      if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
      next = (await pageIn(response)).getElementById(element.id);
    } catch {
      await pause(1000 + 1000 * Math.random());
      continue;
    }
    if (!next) return location.reload();
    if (!element.isConnected) return;
    element = replaced(element, next);
    await pause(Number(element.dataset.interval ?? 40) - (performance.now() - started));
  }
}

// Whoever moves by keyboard keeps their place.
function replaced(element, next) {
  if (next.innerHTML === element.innerHTML && next.dataset.since) {
    element.dataset.since = next.dataset.since;
    return element;
  }
  const stops = (within) => [...within.querySelectorAll("a, button, input, select, summary, [tabindex]")];
  const place = stops(element).indexOf(document.activeElement);
  element.replaceWith(next);
  stops(next)[place]?.focus({preventScroll: true});
  return next;
}

{
  const live = document.getElementById("live");
  if (live) follow(live, location.href);
}
