/** Where the player stood in their own game when a tour took the screen. It lasts through a reload. */
import type { Place } from "../protocol/places";

const KEY = "pyadvent.place.1";

export class WayBack {
  private kept: Place | null = null;

  get place(): Place | null {
    try {
      return this.kept ?? JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    } catch {
      return null;
    }
  }

  set place(place: Place | null) {
    this.kept = place;
    try {
      sessionStorage.setItem(KEY, JSON.stringify(place));
    } catch {
      // Without storage it lasts as long as the page.
    }
  }
}
