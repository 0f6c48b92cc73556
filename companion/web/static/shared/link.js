// The page's end of a feed (feed.py). It finds the box again after a restart, or its own sleep.

const RETRY_MS = [100, 250, 500, 1000];
const QUIET_MS = 4000;

// Browsers hold back a WebSocket for longer each time one fails, so ask with a plain request.
const isUp = (signal) => fetch(location.pathname, { method: "HEAD", signal });

/**
 * Calls `show(state, fresh)` with each state, where `fresh` marks the first of a connection,
 * and `lost()` when the box cannot be reached. Each connection waits for `knock(signal)`.
 * Returns a function that sends a message.
 */
export function link(path, { show, lost, knock = isUp }) {
  let socket;
  let failures = 0;
  let watchdog;

  function connect() {
    let fresh = true;
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onmessage = ({ data }) => {
      after(QUIET_MS, probe);
      if (!data) return;
      socket.send(""); // ready for the next
      failures = 0;
      show(JSON.parse(data), fresh);
      fresh = false;
    };
    socket.onclose = drop;
    after(3 * QUIET_MS, drop);
  }

  // A box whose plug is pulled closes nothing, so a quiet one is asked whether it is there.
  function probe() {
    if (send("")) after(QUIET_MS, drop);
  }

  function after(ms, job) {
    clearTimeout(watchdog);
    watchdog = setTimeout(job, ms);
  }

  function drop() {
    clearTimeout(watchdog);
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    lost();
    setTimeout(start, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  function start() {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 2 * QUIET_MS);
    knock(patience.signal).then(connect, drop);
  }

  function send(text) {
    const open = socket?.readyState === WebSocket.OPEN;
    if (open) socket.send(text);
    return open;
  }

  document.addEventListener("visibilitychange", () => document.hidden || probe());
  start();
  // A message is never kept for later: by then it would mean something else.
  return (message) => send(JSON.stringify(message));
}
