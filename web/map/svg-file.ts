/** The whole map as an SVG file that needs no style sheet, in the colours now on show. */
import type { Place } from "../protocol/map";
import { extent } from "./geometry";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 48; // for passages that bow outwards
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap"];
const TEXT_STYLE = ["font-size", "font-weight", "font-style", "text-anchor"];
const INTERACTIVE = ["role", "tabindex", "aria-label", "aria-current", "data-place", "data-stub"];

export function svgFileOf(layer: SVGGElement, places: readonly Place[], title: string): string {
  const copy = layer.cloneNode(true) as SVGGElement;
  copy.removeAttribute("transform");
  const originals = layer.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, index) => {
    for (const name of INTERACTIVE) element.removeAttribute(name);
    if (element.matches(".map-focus, .map-target, .map-tokens")) element.remove();
    if (element.matches("g, title, tspan")) return;
    const style = getComputedStyle(originals[index] ?? element);
    for (const name of element.matches("text") ? ["fill", ...TEXT_STYLE] : PAINT) {
      element.setAttribute(name, style.getPropertyValue(name));
    }
  });

  const box = extent(places);
  const [x, y] = [Math.round(box.x - MARGIN), Math.round(box.y - MARGIN)];
  const [width, height] = [Math.round(box.width + 2 * MARGIN), Math.round(box.height + 2 * MARGIN)];
  const { backgroundColor, fontFamily } = getComputedStyle(layer.ownerSVGElement ?? layer);
  const viewBox = `${x} ${y} ${width} ${height}`;
  const picture = svgElement("svg", { width, height, viewBox, "font-family": fontFamily });
  picture.append(
    svgElement("title", {}, title),
    svgElement("rect", { x, y, width, height, fill: backgroundColor }),
    copy,
  );
  return new XMLSerializer().serializeToString(picture);
}

function svgElement(tag: string, attributes: Record<string, string | number>, text = ""): Element {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(text);
  return element;
}
