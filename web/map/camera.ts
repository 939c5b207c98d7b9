/** Pan and zoom. It follows the player, and shows the whole map for as long as that is legible. */
import { signal } from "@preact/signals";
import { type Selection, select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { isEmbed } from "../embed";
import type { Place } from "../protocol/map";
import { CELL, centre, extent } from "./geometry";

const SMALLEST = 0.05;
const LARGEST = 3;
const LEGIBLE = 0.85;
/** A room's name is then 10 pixels high. */
const READABLE = 0.8;
const FAR = 0.5;
/** An embed is a picture first, so it shows the whole map for longer. */
const SMALLEST_WHOLE = isEmbed ? 0.5 : LEGIBLE;
const NATURAL = 1.1;
/** A tap or a click may move by this many pixels. */
const CLICK_DISTANCE = 6;

export class Camera {
  readonly zoomLevel = signal(1);
  private readonly selection: Selection<SVGSVGElement, unknown, null, undefined>;
  private readonly behaviour = zoom<SVGSVGElement, unknown>();
  /** Once the player has panned or zoomed, the view moves only to keep them in it. */
  private manual = false;
  /** The size that the drawing had when it was last framed. */
  private framedAt = "";

  constructor(
    private readonly svg: SVGSVGElement,
    readonly layer: SVGGElement,
  ) {
    this.selection = select(svg);
    this.behaviour
      .scaleExtent([SMALLEST, LARGEST])
      .extent(() => [[0, 0], this.size])
      .clickDistance(CLICK_DISTANCE)
      .on("zoom", ({ transform, sourceEvent }) => {
        layer.setAttribute("transform", transform.toString());
        svg.classList.toggle("map-far", transform.k < FAR);
        this.zoomLevel.value = transform.k;
        this.manual ||= Boolean(sourceEvent);
      });
    this.selection.call(this.behaviour).on("dblclick.zoom", null);
  }

  zoomBy(factor: number): void {
    this.manual = true;
    this.selection.call(this.behaviour.scaleBy, factor);
  }

  /** In pixels of the screen. */
  panBy(x: number, y: number): void {
    this.manual = true;
    this.selection.call(this.behaviour.translateBy, x / this.scale, y / this.scale);
  }

  /** Whether the names could be read with all these places in view. */
  canShow(places: readonly Place[]): boolean {
    return this.scaleFor(places) >= READABLE;
  }

  showAll(places: readonly Place[]): void {
    this.manual = true;
    this.frame(places, this.scaleFor(places));
  }

  /** On the player's place, it also goes back to following the player. */
  centreOn(place: Place, follows = true): void {
    this.manual = !follows;
    this.frame([place], Math.max(this.scale, LEGIBLE));
  }

  follow(places: readonly Place[], here: Place | undefined): void {
    if (!this.manual && this.scaleFor(places) >= SMALLEST_WHOLE) {
      this.frame(places, this.scaleFor(places));
    } else if (!this.manual && !(here && this.isInView(here))) {
      this.frame(here ? [here] : places.slice(-1), LEGIBLE);
    } else if (here) this.reveal(here);
    if (!this.manual) this.fill(places);
  }

  /** Moves as little as will show a place and the ends of its passages. */
  reveal(place: Place): void {
    const [width, height] = this.size;
    const [x, y] = this.onScreen(place);
    const shift = (at: number, size: number, cell: number) => {
      const margin = Math.min(size / 2, cell * this.scale * (this.manual ? 0.6 : 1.4));
      return (Math.min(Math.max(at, margin), size - margin) - at) / this.scale;
    };
    const [dx, dy] = [shift(x, width, CELL.width), shift(y, height, CELL.height)];
    this.selection.call(this.behaviour.translateBy, dx, dy);
  }

  /** Slides the map over any empty margin, so that more of it shows. */
  private fill(places: readonly Place[]): void {
    const { x, y, width, height } = extent(places);
    const bounds: [[number, number], [number, number]] = [
      [x, y],
      [x + width, y + height],
    ];
    const view = this.behaviour.constrain()(zoomTransform(this.svg), [[0, 0], this.size], bounds);
    this.selection.call(this.behaviour.transform, view);
  }

  private isInView(place: Place): boolean {
    const [width, height] = this.size;
    const [x, y] = this.onScreen(place);
    return this.framedAt === `${this.size}` && x > 0 && x < width && y > 0 && y < height;
  }

  private onScreen(place: Place): [number, number] {
    const { x, y } = centre(place);
    return zoomTransform(this.svg).apply([x, y]);
  }

  private frame(places: readonly Place[], scale: number): void {
    const box = extent(places);
    const [width, height] = this.size;
    const view = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-box.x - box.width / 2, -box.y - box.height / 2);
    this.selection.call(this.behaviour.transform, view);
    this.framedAt = `${this.size}`;
  }

  private scaleFor(places: readonly Place[]): number {
    const box = extent(places);
    const [width, height] = this.size;
    return Math.max(SMALLEST, Math.min(width / box.width, height / box.height, NATURAL));
  }

  private get scale(): number {
    return this.zoomLevel.peek();
  }

  private get size(): [number, number] {
    const { width, height } = this.svg.getBoundingClientRect();
    return [width, height];
  }
}
