// Keeps trying a request until it is answered. That is safe because each change names the revision it is for.

const PATIENCE = 10_000;
const notice = document.getElementById("notice");
let offline = false;

export const isOffline = () => offline;

function setOffline(value) {
  offline = value;
  const line = Object.assign(document.createElement("p"), { textContent: notice.dataset.offline });
  notice.replaceChildren(...(offline ? [line] : []));
  document.dispatchEvent(new Event("connection"));
}

export async function fetchUntilAnswered(url, request) {
  for (let wait = 100; ; wait = Math.min(wait * 2, 3000)) {
    try {
      const response = await fetch(url, { ...request, signal: AbortSignal.timeout(PATIENCE) });
      const text = await response.text();
      if (response.status < 502) {
        setOffline(false);
        return new Response(text, response);
      }
    } catch {
      // The connection failed, which is what this loop is for.
    }
    // One lost request is not worth stopping the game for.
    if (!offline && (wait > 100 || !navigator.onLine)) setOffline(true);
    await new Promise((resume) => {
      setTimeout(resume, wait);
      window.addEventListener("online", resume, { once: true });
    });
  }
}
