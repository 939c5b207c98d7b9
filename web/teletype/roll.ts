/** Moving about the paper: scrolling, and choosing a printed line for the inspector. */
import { signal } from "@preact/signals";
import { focusCommand } from "../dom";
import { askingAboutLines, tellPanels } from "../side/panels";
import { paper } from "./paper";

/** The end of the paper is out of sight. */
export const rolledBack = signal(false);

const roll = () => paper.element.closest(".paper-scroller");

/** Within this many pixels of its end, the paper counts as being there. */
const NEARLY = 16;
let lastTop = 0;

function rollTo(view: Element, top: number): void {
  view.scrollTop = top;
  lastTop = view.scrollTop;
  rolledBack.value = !atEnd(view);
}

const atEnd = (view: Element) => view.scrollHeight - view.clientHeight - view.scrollTop < NEARLY;

let frame = 0;

/**
 * Shows the last turn: from its start, if it is too long to fit. It waits for the frame, so that
 * the page is laid out once, however many turns came and whatever else they changed.
 */
export function scrollToLastTurn(): void {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    const view = roll();
    if (!view || !paper.last) return;
    const below = paper.last.getBoundingClientRect().top - view.getBoundingClientRect().top;
    rollTo(view, view.scrollTop + below);
  });
}

/** Keeps the newest line in sight as the paper grows, or a notice or the keyboard takes room. */
export function followEnd(view: HTMLElement | null): void {
  if (!view?.firstElementChild) return;
  const sizes = new ResizeObserver(() => {
    if (rolledBack.value) onRoll();
    else rollTo(view, view.scrollHeight);
  });
  sizes.observe(view);
  sizes.observe(view.firstElementChild);
}

export function scrollPages(pages: number): void {
  const view = roll();
  view?.scrollBy(0, pages * view.clientHeight * 0.9);
}

export function onRoll(): void {
  const view = roll();
  if (!view) return;
  if (atEnd(view)) rolledBack.value = false;
  else if (view.scrollTop < lastTop) rolledBack.value = true;
  lastTop = view.scrollTop;
}

export function onPaperClick(event: MouseEvent): void {
  const target = event.target as HTMLElement;
  if (target.closest("button") || getSelection()?.isCollapsed === false) return;
  focusCommand();
  if (askingAboutLines.value && target.matches(".line")) {
    tellPanels("printed", paper.printedLine(target));
  }
}

/** Up and Down choose a line and Enter asks about it, as a click does. */
export function onPaperKey(event: KeyboardEvent): void {
  if (!askingAboutLines.value || event.target !== event.currentTarget) return;
  const chosen = paper.element.querySelector<HTMLElement>(".chosen");
  if (event.key === "Enter" && chosen) {
    tellPanels("printed", paper.printedLine(chosen));
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    const lines = [...paper.element.querySelectorAll(".line")];
    const step = event.key === "ArrowUp" ? -1 : 1;
    const next = chosen ? (lines[lines.indexOf(chosen) + step] ?? chosen) : lines.at(-1);
    forgetChosenLine();
    next?.classList.add("chosen");
    next?.scrollIntoView({ block: "nearest" });
    event.preventDefault();
  }
}

export function forgetChosenLine(): void {
  paper.element.querySelector(".chosen")?.classList.remove("chosen");
}
