// The browser's storage, made never to throw. It may be switched off or full, and the site must work all the same.

/** Whose stored things this page may use. The first is the present player. */
export const players = document.documentElement.dataset.players.split(" ");

function storage(name) {
  function attempt(use, otherwise) {
    try {
      return use(window[name]);
    } catch {
      return otherwise;
    }
  }

  return {
    /** Returns whether the value is kept. */
    store: (key, value) =>
      attempt((area) => {
        area.setItem(key, JSON.stringify(value));
        return true;
      }, false),
    stored: (key) => attempt((area) => JSON.parse(area.getItem(key)), null),
    storedKeys: () => attempt(Object.keys, []),
    forget: (key) => attempt((area) => area.removeItem(key)),
  };
}

/** These keep things on the device, for every tab. */
export const { store, stored, storedKeys, forget } = storage("localStorage");

/** This keeps things until the tab is closed. */
export const thisTab = storage("sessionStorage");
