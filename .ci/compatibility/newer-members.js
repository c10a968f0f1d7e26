// Linters cannot tell what `element` is in `element.checkVisibility()`, so they let it pass. The name alone can tell.

import { createRequire } from "node:module";
import { SAFARI } from "./oldest.js";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The first Safari for an iPad or iPhone that has a feature, or Infinity. */
function firstVersion(feature) {
  const released = [feature.__compat.support.safari_ios].flat().filter((each) => !each.flags && !each.prefix);
  return Math.min(
    ...released.map((each) => Number.parseFloat(String(each.version_added).replace("≤", "")) || Infinity),
  );
}

const members = [...Object.values(data.api), ...Object.values(data.javascript.builtins)]
  .flatMap(Object.entries)
  .filter(([, feature]) => feature.__compat)
  .map(([name, feature]) => ({ name: name.replace(/_static$/, ""), version: firstVersion(feature) }));

const names = (isWanted) => new Set(members.filter(({ version }) => isWanted(version)).map(({ name }) => name));
const old = names((version) => version <= Number(SAFARI));

/** The methods and properties that nothing in the oldest Safari has. Most single words are also names of our own. */
export const newerMembers = [...names((version) => version > Number(SAFARI))].filter(
  (name) => !old.has(name) && /^[a-z]+[A-Z]/.test(name),
);
