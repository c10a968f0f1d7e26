// `localStorage` that never throws. It may be switched off or full, and the site must work all the same.

/** Returns whether the value is kept. */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export function forget(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Then it was never kept.
  }
}
