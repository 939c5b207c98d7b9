/** The drawing's keyboard controls. */

import type { Place } from "../protocol/map";
import type { Camera } from "./camera";
import { centre, dot, type Point, towards } from "./geometry";

export const ZOOM_STEP = 1.4;
const PAN_STEP = 80;

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

interface Controls {
  readonly camera: Camera;
  readonly places: readonly Place[];
  readonly focused: Place;
  focus(place: Place): void;
  choose(place: Place): void;
  writeNote(place: Place): void;
  showAll(): void;
}

export function onDrawingKey(event: KeyboardEvent, controls: Controls): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { camera, places, focused } = controls;
  const { key } = event;
  const arrow = ARROWS[key];
  if (arrow && event.shiftKey) camera.panBy(-arrow.x * PAN_STEP, -arrow.y * PAN_STEP);
  else if (arrow) controls.focus(nearest(places, focused, arrow));
  else if (key === "PageDown" || key === "PageUp") {
    controls.focus(places[places.indexOf(focused) + (key === "PageUp" ? -1 : 1)] ?? focused);
  } else if (key === "Enter" || key === " ") controls.choose(focused);
  else if (key === "+" || key === "=") camera.zoomBy(ZOOM_STEP);
  else if (key === "-") camera.zoomBy(1 / ZOOM_STEP);
  else if (key === "0") controls.showAll();
  else if (key === "F2") controls.writeNote(focused);
  else return;
  event.preventDefault();
}

/** The next place in a direction. One straight ahead beats a nearer one to the side. */
function nearest(places: readonly Place[], from: Place, direction: Point): Place {
  let [best, least] = [from, Number.POSITIVE_INFINITY];
  for (const place of places) {
    const offset = towards(centre(from), centre(place));
    const ahead = dot(offset, direction);
    const cost = ahead + 2 * Math.abs(dot(offset, { x: direction.y, y: direction.x }));
    if (ahead > 0 && cost < least) [best, least] = [place, cost];
  }
  return best;
}
