// Names for keys that hold whatever the keyboard's layout, Caps Lock or input method.

/** "q", "7", "ArrowLeft", "Space": what a letter key has printed on it, and anything else by its place. */
export function keyName(event) {
  if (/^[a-z]$/i.test(event.key)) return event.key.toLowerCase();
  // Dvorak and AZERTY have punctuation where the US layout has letters.
  if (event.code.startsWith("Key") && /^[!-~]$/.test(event.key)) return event.key;
  const [, character] = /^(?:Key|Digit|Numpad)(.)$/.exec(event.code) ?? [];
  return character?.toLowerCase() ?? (event.code.replace("NumpadEnter", "Enter") || event.key);
}

export function isTyping(event) {
  return event.target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range])");
}

/** While a question is open the keys are its own, Esc above all. */
export function isAsking() {
  return "popover" in document.body && Boolean(document.querySelector(".question:popover-open"));
}

/** A key press that is meant for the game, not for a text field, a question or the browser. */
export function isPlain(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  return !(hasModifier || event.defaultPrevented || isTyping(event) || isAsking());
}

/** What cannot be seen takes no keys. Safari 16 has no `checkVisibility`. */
export function isShown(element) {
  return Boolean(element?.getClientRects().length) && getComputedStyle(element).visibility === "visible";
}

/** Whether the focused element has its own use for this key. */
export function isTaken(event) {
  const users = {
    Enter: "a, button, summary",
    Space: "button, summary, input:not([type=range])",
  };
  return event.target.matches(users[keyName(event)] ?? (/^(Arrow|Home|End)/.test(event.key) ? "input" : ":not(*)"));
}
