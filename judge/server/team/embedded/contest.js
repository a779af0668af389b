"use strict";

// The clock and the signs of news. A tab holds one request open: that of its live part, whose pages
// have #news too, or else one for #news alone. Only beside a large scoreboard, which is seldom
// fetched, does it hold both.
{
  const title = document.title;
  const news = () => document.getElementById("news");
  let times;

  function adoptTimes(element, arrived) {
    const {now, start, end} = element.dataset;
    times = {lead: now - arrived, start: start ? Number(start) : null, end: Number(end)};
  }

  function lengthText(milliseconds) {
    const seconds = Math.ceil(milliseconds / 1000);
    const days = Math.floor(seconds / 86400);
    const two = (number) => String(Math.floor(number)).padStart(2, "0");
    const time = `${Math.floor(seconds / 3600) % 24}:${two(seconds / 60 % 60)}:${two(seconds % 60)}`;
    return days === 0 ? time : `${days} ${days === 1 ? "day" : "days"} ${time}`;
  }

  // An element with data-when is in sight only in the phases that it lists.
  function showClock() {
    const now = Date.now() + times.lead;
    const [phase, text] =
        times.start === null ? ["waiting", "Not yet scheduled"] :
        now < times.start ? ["waiting", `Starts in ${lengthText(times.start - now)}`] :
        now < times.end ? ["running", `${lengthText(times.end - now)} left`] : ["ended", "The contest is over"];
    for (const clock of document.querySelectorAll("[data-clock]")) {
      if (clock.textContent !== text) clock.textContent = text;
    }
    for (const part of document.querySelectorAll("[data-when]"))
      part.hidden = !part.dataset.when.split(" ").includes(phase);
  }

  // News has been seen on the page that its sign leads to, or on one whose data-shows has its kind.
  function showSigns() {
    for (const sign of news().querySelectorAll(".sign")) {
      const {kind, stamp} = sign.dataset;
      const key = `seen ${news().dataset.reader} ${kind}`;
      const isHere = sign.pathname === location.pathname || document.querySelector(`[data-shows="${kind}"]`);
      const isNew = () => Number(localStorage.getItem(key)) < Number(stamp);
      if (isHere && !document.hidden && isNew()) localStorage.setItem(key, stamp);
      sign.hidden = !isNew();
    }
    document.title = (news().querySelector(".sign:not([hidden])") ? "\u25cf " : "") + title;
  }

  const signsIn = (element) => [...element.querySelectorAll(".sign")].map((sign) => sign.dataset.stamp).join();

  // A part with data-fresh lies outside the live one, in a form that must keep what it holds.
  function adopt(page) {
    const next = page.getElementById("news");
    if (!next) return;
    // The session has ended, or another has begun in some other tab.
    if (next.dataset.reader !== news().dataset.reader) return location.reload();
    adoptTimes(next, Date.now());
    if (signsIn(next) !== signsIn(news())) {
      news().replaceChildren(...next.cloneNode(true).children);
      // A verdict that had been settled has changed.
      const isAboutThis = [...news().querySelectorAll(".sign")].some((sign) => sign.pathname === location.pathname);
      if (isAboutThis && document.querySelector("[data-settled]")) location.reload();
    }
    for (const part of document.querySelectorAll("[data-fresh]")) {
      const fresh = page.getElementById(part.id);
      if (fresh && fresh.dataset.fresh !== part.dataset.fresh) part.replaceWith(fresh);
    }
    // By then the live part has been replaced.
    setTimeout(() => { showClock(); showSigns(); });
  }

  // #news itself stays in the page, since a screen reader tells only of changes within it.
  function followNews() {
    const stub = Object.assign(document.createElement("div"), {id: "version", hidden: true});
    stub.dataset.since = news().dataset.version;
    document.body.append(stub);
    follow(stub, "/news");
  }

  if (news()) {
    const [{responseStart}] = performance.getEntriesByType("navigation");
    adoptTimes(news(), Date.now() - (performance.now() - responseStart));
    showClock();
    showSigns();
    setInterval(showClock, 200);
    addEventListener("fetched", (event) => adopt(event.detail));
    for (const event of ["storage", "visibilitychange"]) addEventListener(event, showSigns);
    // A hidden tab holds no request open, but its title should still tell of news.
    setInterval(() => {
      if (document.hidden) fetch("/news").then(pageIn).then(adopt, () => {});
    }, 30000);
    const isSlow = document.getElementById("live")?.dataset.interval > 3000;
    if (isSlow) followNews(); else following.then(followNews);
  }
}
