// Repeats a request until the site itself answers, and tells the page how the line is.

const USUAL = { slowAfter: 3000, firstTimeout: 4000, longestTimeout: 120_000, isWanted: () => true };
const FIRST_PAUSE = 100;
const LONGEST_PAUSE = 2000;

const troubles = new Map(); // each request that is in trouble, and whether it is "slow" or "down"

/** "good", "slow" or "down". The document gets a `connection` event whenever this may have changed. */
export function lineState() {
  if (!troubles.size) return "good";
  return [...troubles.values()].includes("down") ? "down" : "slow";
}

function report(request, trouble) {
  if (trouble) troubles.set(request, trouble);
  else if (!troubles.delete(request)) return;
  document.dispatchEvent(new Event("connection"));
}

/** Resolves to `{ ok, status, headers, text }`, or to null if `isWanted()` turns false first. */
export async function fetchUntilAnswered(url, options, patience = {}) {
  const { slowAfter, firstTimeout, longestTimeout, isWanted } = { ...USUAL, ...patience };
  const request = Symbol(url);
  const slowTimer = setTimeout(() => report(request, troubles.get(request) ?? "slow"), slowAfter);
  let timeout = firstTimeout;
  try {
    for (let pause = FIRST_PAUSE; isWanted(); pause = Math.min(pause * 2, LONGEST_PAUSE)) {
      const { answer, timedOut } = await attempt(url, options, timeout);
      if (answer) return answer;
      // A search or an upload may really need longer.
      if (timedOut) timeout = Math.min(timeout * 2, longestTimeout);
      // One lost request is not worth stopping a game for.
      const isFirstLoss = pause === FIRST_PAUSE && navigator.onLine;
      if (!isFirstLoss) report(request, timedOut ? "slow" : "down");
      await new Promise((resume) => setTimeout(resume, pause));
    }
    return null;
  } finally {
    clearTimeout(slowTimer);
    report(request, null);
  }
}

async function attempt(url, options, timeout) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeout);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    const { ok, status, headers } = response;
    const text = await response.text();
    // A proxy's error page and a Wi-Fi portal lack the header.
    // But what a proxy finds too large will never get through, however often it is sent.
    const isAnswer = (headers.has("Asobiba-Answer") && status !== 503) || status === 413;
    return { answer: isAnswer ? { ok, status, headers, text } : null, timedOut: false };
  } catch {
    return { answer: null, timedOut: controller.signal.aborted };
  } finally {
    clearTimeout(timer);
  }
}
