// The page's end of a feed (feed.py). It finds the box again after a restart, or its own sleep.

import { eventStream, webSocket } from "./connections.js";

const RETRY_MS = [100, 250, 500, 1000];
const QUIET_MS = 4000;
// Safari 26 may load a page from a bare IP address, and then never open its WebSocket.
const FIRST_TRY_MS = 2500;

// Browsers hold back a WebSocket for longer each time one fails, so ask with a plain request.
const isUp = (signal) => fetch(location.pathname, { method: "HEAD", signal });

/**
 * Calls `show(state, fresh)` with each state, where `fresh` marks the first of a connection,
 * and `lost()` when the box cannot be reached. Each connection waits for `knock(signal)`.
 * Returns a function that sends a message.
 */
export function link(path, { show, lost, knock = isUp }) {
  const ways = [webSocket, eventStream]; // the one that worked last comes first
  let connection;
  let failures = 0;
  let watchdog;

  function connect(patienceMs, otherwise) {
    let fresh = true;
    hangUp();
    connection = ways[0](path, {
      heard(text) {
        after(QUIET_MS, probe);
        if (!text) return;
        send(""); // ready for the next
        failures = 0;
        const first = fresh;
        fresh = false;
        show(JSON.parse(text), first);
      },
      closed: () => (fresh ? giveUp() : drop()),
    });
    after(patienceMs, giveUp);

    function giveUp() {
      ways.reverse();
      otherwise();
    }
  }

  // A box whose plug is pulled closes nothing, so a quiet one is asked whether it is there.
  function probe() {
    if (send("")) after(QUIET_MS, drop);
  }

  function after(ms, job) {
    clearTimeout(watchdog);
    watchdog = setTimeout(job, ms);
  }

  function hangUp() {
    clearTimeout(watchdog);
    if (connection) connection.close();
    connection = undefined;
  }

  function drop() {
    hangUp();
    lost();
    setTimeout(start, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  function start() {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 2 * QUIET_MS);
    knock(patience.signal)
      .then(() => connect(FIRST_TRY_MS, () => connect(3 * QUIET_MS, drop)))
      .catch(drop);
  }

  const send = (text) => Boolean(connection) && connection.send(text);

  document.addEventListener("visibilitychange", () => document.hidden || probe());
  start();
  // A message is never kept for later: by then it would mean something else.
  return (message) => send(JSON.stringify(message));
}
