// Says when the report is out of date. Reloading keeps the view, which is in the address.
(async ({address, since, stamp}) => {
  byId("outdated").querySelector("button").onclick = () => location.reload();
  while (byId("outdated").hidden) {
    await new Promise((resume) => setTimeout(resume, 1000));
    // A browser has few connections for each server, so hidden tabs must not hold them.
    if (document.hidden) continue;
    const url = new URL(address, location);
    url.searchParams.set("since", since);
    try {
      const response = await fetch(url);
      // That is to the sign-in page.
      const news = response.redirected ? {} : await response.json();
      since = news.version;
      byId("outdated").hidden = news.stamp === stamp;
    } catch {
      // The server may be starting again.
    }
  }
})(byId("served").dataset);
