// Under `openrts watch`, the page reloads when there is a newer one, and the reader keeps his place.

import { find } from "./dom.js";
import { mission } from "./state.js";

const POLL_MILLISECONDS = 400;
const PLACE_KEY = "place";

/** The place that the page before this one left. It is dropped, with the selection, if that showed another map. */
export function takePlace() {
  const kept = mission.live && JSON.parse(sessionStorage.getItem(PLACE_KEY));
  if (!kept) return null;
  sessionStorage.removeItem(PLACE_KEY);
  if (kept.map === mission.live.map) return kept.place;
  history.replaceState(null, "", location.pathname);
  return null;
}

/** The server's headers give the edition of its page, and what it is doing. */
export function followSaves(currentPlace) {
  const poll = async () => {
    const reply = await fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (!reply?.ok) {
      find("#status").textContent = "openrts watch has stopped, so this page is not kept up to date.";
    } else if (reply.headers.get("ETag") === `"${mission.live.edition}"`) {
      find("#status").textContent = decodeURIComponent(reply.headers.get("Watch-Status"));
    } else {
      sessionStorage.setItem(PLACE_KEY, JSON.stringify({ map: mission.live.map, place: currentPlace() }));
      location.reload();
      return;
    }
    setTimeout(poll, POLL_MILLISECONDS);
  };
  poll();
}
