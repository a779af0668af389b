"use strict";

// The page that a response holds.
async function pageIn(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Replaces an element with its namesake at `address` whenever there is news, for as long as that
// has data-since and stays in the page. The server holds each request until then. Each page that
// comes is the detail of an event, "fetched".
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
    const hiding = new AbortController();
    addEventListener("visibilitychange", () => hiding.abort(), {signal: hiding.signal});
    try {
      const response = await fetch(url, {signal: hiding.signal});
      if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
      const page = await pageIn(response);
      next = page.getElementById(element.id);
      dispatchEvent(new CustomEvent("fetched", {detail: page}));
    } catch {
      if (!hiding.signal.aborted) await pause(1000 + 1000 * Math.random());
      continue;
    } finally {
      hiding.abort();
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

// Settles once the page has no more to wait for.
const following = Promise.all([...document.querySelectorAll("#live")].map((live) => follow(live, live.dataset.from ?? location.href)));
