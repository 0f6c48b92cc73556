// The two ways to reach a feed (feed.py). Each calls `heard(text)` with every message and
// `closed()` when it fails, and returns `send(text)`, which says whether it could, and `close()`.

export function webSocket(path, { heard, closed }) {
  const socket = new WebSocket(`ws://${location.host}${path}`);
  socket.onmessage = ({ data }) => heard(data);
  socket.onclose = closed;
  return {
    send(text) {
      const open = socket.readyState === WebSocket.OPEN;
      if (open) socket.send(text);
      return open;
    },
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/** Server-sent events one way (event_stream.py), and a POST for each message the other. */
export function eventStream(path, { heard, closed }) {
  const events = new EventSource(path);
  let name;
  let posted = Promise.resolve();
  events.addEventListener("name", ({ data }) => (name = data));
  events.addEventListener("ping", () => send(""));
  events.onmessage = ({ data }) => heard(data);
  events.onerror = closed;

  async function post(body) {
    if (!name) return;
    // Under the page's own policy some browsers give the origin as "null", which the box refuses.
    const request = { method: "POST", body, referrerPolicy: "same-origin" };
    const answer = await fetch(`${path}?stream=${name}`, request).catch(() => null);
    if (name && !(answer && answer.ok)) closed();
  }

  /** One at a time, so that they arrive in order. */
  function send(text) {
    if (name) posted = posted.then(() => post(text));
    return Boolean(name);
  }

  return {
    send,
    close() {
      name = undefined;
      events.close();
    },
  };
}
