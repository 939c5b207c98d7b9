/** Moving about the paper: scrolling, and choosing a printed line for the inspector. */
import { signal } from "@preact/signals";
import { focusCommand } from "../dom";
import { askingAboutLines, tellPanels } from "../side/panels";
import { paper } from "./paper";
import { finishPrinting } from "./printer";

/** The end of the paper is out of sight. */
export const rolledBack = signal(false);

const roll = () => paper.element.closest(".roll");

/** Shows the last turn: from its start, if it is too long to fit. */
export function scrollToLastTurn(): void {
  const view = roll();
  if (!view || !paper.last) return;
  // The roll is a reversed column, so 0 is its end.
  view.scrollTop = 0;
  const hidden = view.getBoundingClientRect().top - paper.last.getBoundingClientRect().top;
  if (hidden > 0) view.scrollTop = -hidden - 8;
}

export function scrollPages(pages: number): void {
  const view = roll();
  view?.scrollBy(0, pages * view.clientHeight * 0.9);
}

export function onRoll(): void {
  rolledBack.value = (roll()?.scrollTop ?? 0) < -16;
}

export function onPaperClick(event: MouseEvent): void {
  const target = event.target as HTMLElement;
  if (target.closest("button") || getSelection()?.isCollapsed === false) return;
  finishPrinting();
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
