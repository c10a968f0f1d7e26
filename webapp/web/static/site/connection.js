// Repeats a request until the site itself answers, and tells the page how the line is.

/** The longest timeout for a request that is never slow in itself. Each new copy goes to the back of the site's queue. */
export const READ_TIMEOUT = 8000;

// With `slowAfter: null`, the player is not held up however long the request takes.
const USUAL = { slowAfter: 3000, firstTimeout: 4000, longestTimeout: 120_000, isWanted: () => true };
const FIRST_PAUSE = 100;
const PAUSE_AFTER_TIMEOUT = 1000; // at least, since the site may be overloaded
const LONGEST_PAUSE = 2000;
const LONGEST_RETRY_AFTER = 30_000;
const BUSY_FOR = 6000; // after the site has last said so
const LONGEST_PAGE_LOAD = 10_000;

// Requests fail; the page cannot hear what changes; a request is taking long.
const WORST_FIRST = ["down", "silent", "slow"];

const troubles = new Map(); // each request or listener that is in trouble, and which trouble it is
let leavingUntil = 0;
let busyUntil = 0;

/** Waits are random, or all the pages that failed together would come back together. */
export const between = (least, most) => least + Math.random() * (most - least);

/** Returns the worst trouble, or "good". The document gets a `connection` event whenever this may have changed. */
export function lineState() {
  const current = [...troubles.values()];
  return WORST_FIRST.find((trouble) => current.includes(trouble)) ?? "good";
}

export function report(source, trouble) {
  if (trouble) troubles.set(source, trouble);
  else if (!troubles.delete(source)) return;
  document.dispatchEvent(new Event("connection"));
}

/** Resolves to a `Response` that has come in whole, or to an empty one if `isWanted()` turns false first. */
export async function fetchUntilAnswered(url, options, patience = {}) {
  const { slowAfter, firstTimeout, longestTimeout, isWanted } = { ...USUAL, ...patience };
  const request = Symbol(url);
  const slow = slowAfter ? "slow" : null;
  const slowTimer = slow && setTimeout(() => report(request, troubles.get(request) ?? slow), slowAfter);
  let timeout = firstTimeout;
  try {
    for (let pause = FIRST_PAUSE; isWanted(); pause = Math.min(pause * 2, LONGEST_PAUSE)) {
      const { answer, timedOut, retryAfter } = await attempt(url, options, timeout);
      if (answer) return answer;
      // One lost request is not worth stopping a game for.
      const isFirstLoss = pause === FIRST_PAUSE && navigator.onLine;
      if (!isFirstLoss) report(request, timedOut ? slow : "down");
      if (timedOut) {
        timeout = Math.min(timeout * 2, longestTimeout); // a search or an upload may really need longer
        pause = Math.max(pause, PAUSE_AFTER_TIMEOUT);
      }
      const wait = retryAfter ? retryAfter * between(1, 1.5) : pause * between(0.5, 1.5);
      await new Promise((resume) => setTimeout(resume, wait));
    }
    return new Response(null, { status: 204 });
  } finally {
    clearTimeout(slowTimer);
    report(request, null);
  }
}

/** A script waits for this before it leaves the page, since a browser's own error page would never try again. */
export function untilReachable() {
  return fetchUntilAnswered("/ping", { headers: { "HX-Request": "true" } }, { longestTimeout: READ_TIMEOUT });
}

/** While the site says that it is busy, a request with no answer is in its queue, and is not given up for lost. */
export function noteBusy() {
  busyUntil = performance.now() + BUSY_FOR;
}

export function noteLeaving() {
  leavingUntil = performance.now() + LONGEST_PAGE_LOAD;
}

/** Goes to `url`, unless the player's own action is leading somewhere. Cutting that short would lose its message. */
export function sendOnTo(url) {
  // With `replace`, Back does not lead through every game of a round.
  if (performance.now() >= leavingUntil) location.replace(url);
}

async function attempt(url, options, timeout) {
  const controller = new AbortController();
  const timer = setInterval(() => performance.now() >= busyUntil && controller.abort(), timeout);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    const { status, headers } = response;
    await response.clone().arrayBuffer(); // the line may yet fail half way through
    // A proxy's error page and a Wi-Fi portal lack the header.
    // But what a proxy finds too large will never get through, however often it is sent.
    const isAnswer = (headers.has("Asobiba-Answer") && status !== 503) || status === 413;
    const retryAfter = Math.min(headers.get("Retry-After") * 1000, LONGEST_RETRY_AFTER);
    return { answer: isAnswer ? response : null, timedOut: false, retryAfter };
  } catch {
    return { answer: null, timedOut: controller.signal.aborted };
  } finally {
    clearInterval(timer);
  }
}
