// A page that was opened as a file may not read files, but it may frame itself. The framed copy
// tells its version and stops loading.
{
  const version = document.currentScript.dataset.version;
  if (location.search.startsWith('?version=')) {
    parent.postMessage(version, '*');
    window.stop();
  } else {
    let frame = null;
    addEventListener('message', (event) => {
      if (event.source === frame?.contentWindow && event.data !== version) location.reload();
    });
    const look = () => {
      frame?.remove();
      frame = document.createElement('iframe');
      frame.hidden = true;
      frame.src = `?version=${Date.now()}`;
      document.body.append(frame);
    };
    addEventListener('load', () => setInterval(look, 700));
  }
}
