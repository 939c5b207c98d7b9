/** Pan and zoom. It follows the player, and shows the whole map for as long as that is legible. */
import { type Selection, select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Place } from "./chart";
import { CELL, centre, extent } from "./geometry";

const SMALLEST = 0.05;
const LARGEST = 3;
const LEGIBLE = 0.85;
const NATURAL = 1.1;
/** A tap or a click may wander this many pixels. */
const CLICK_SLACK = 6;

export class Camera {
  private readonly sheet: Selection<SVGSVGElement, unknown, null, undefined>;
  private readonly behaviour = zoom<SVGSVGElement, unknown>();
  /** Once the player has chosen a view, it is only nudged. */
  private steered = false;
  private framed = false;

  constructor(
    private readonly svg: SVGSVGElement,
    layer: SVGGElement,
  ) {
    this.sheet = select(svg);
    this.behaviour
      .scaleExtent([SMALLEST, LARGEST])
      .extent(() => [[0, 0], this.size])
      .clickDistance(CLICK_SLACK)
      .on("zoom", ({ transform, sourceEvent }) => {
        layer.setAttribute("transform", transform.toString());
        this.steered ||= Boolean(sourceEvent);
      });
    this.sheet.call(this.behaviour).on("dblclick.zoom", null);
  }

  zoomBy(factor: number): void {
    this.steered = true;
    this.sheet.call(this.behaviour.scaleBy, factor);
  }

  /** In pixels of the screen. */
  panBy(x: number, y: number): void {
    this.steered = true;
    this.sheet.call(this.behaviour.translateBy, x / this.scale, y / this.scale);
  }

  showAll(places: readonly Place[]): void {
    this.steered = true;
    this.frame(places, this.scaleFor(places));
  }

  /** Also takes up following the player again. */
  centreOn(place: Place): void {
    this.steered = false;
    this.frame([place], Math.max(this.scale, LEGIBLE));
  }

  follow(places: readonly Place[], here: Place | undefined): void {
    if (!this.steered && this.scaleFor(places) >= LEGIBLE) {
      this.frame(places, this.scaleFor(places));
    } else if (!this.steered && !(here && this.holds(here))) {
      this.frame(here ? [here] : places.slice(-1), LEGIBLE);
    } else if (here) this.reveal(here);
    if (!this.steered) this.fill(places);
  }

  /** Moves as little as will show a place and the mouths of its passages. */
  reveal(place: Place): void {
    const [width, height] = this.size;
    const [x, y] = this.onScreen(place);
    const shift = (at: number, size: number, cell: number) => {
      const margin = Math.min(size / 2, cell * this.scale * (this.steered ? 0.6 : 1.4));
      return (Math.min(Math.max(at, margin), size - margin) - at) / this.scale;
    };
    const [dx, dy] = [shift(x, width, CELL.width), shift(y, height, CELL.height)];
    this.sheet.call(this.behaviour.translateBy, dx, dy);
  }

  /** Slides the map over any empty margin, so that more of it shows. */
  private fill(places: readonly Place[]): void {
    const { x, y, width, height } = extent(places);
    const bounds: [[number, number], [number, number]] = [
      [x, y],
      [x + width, y + height],
    ];
    const view = this.behaviour.constrain()(zoomTransform(this.svg), [[0, 0], this.size], bounds);
    this.sheet.call(this.behaviour.transform, view);
  }

  private holds(place: Place): boolean {
    const [width, height] = this.size;
    const [x, y] = this.onScreen(place);
    return this.framed && x > 0 && x < width && y > 0 && y < height;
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
    this.sheet.call(this.behaviour.transform, view);
    this.framed = true;
  }

  private scaleFor(places: readonly Place[]): number {
    const box = extent(places);
    const [width, height] = this.size;
    return Math.max(SMALLEST, Math.min(width / box.width, height / box.height, NATURAL));
  }

  private get scale(): number {
    return zoomTransform(this.svg).k;
  }

  private get size(): [number, number] {
    const { width, height } = this.svg.getBoundingClientRect();
    return [width, height];
  }
}
