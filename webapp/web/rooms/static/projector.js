// Keeps the projector's window a projector, whichever link has led it back to the room.
// Without this, a host who plays too would be taken to their own board there, in front of everyone.

import { noteLeaving } from "../site/connection.js";
import { thisTab } from "../site/storage.js";

const KEY = `projector:${location.pathname}`;

if (new URLSearchParams(location.search).get("view") === "projector") {
  thisTab.store(KEY, true);
} else if (thisTab.stored(KEY)) {
  noteLeaving();
  location.replace(`${location.pathname}?view=projector`);
}
