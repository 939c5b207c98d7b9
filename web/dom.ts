/** Small helpers for the DOM. */
import { touchScreen } from "./settings";

export function element(tag: string, className: string, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export const SAVE_SUFFIX = ".pyadvent";

export function saveAs(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function chooseFiles(use: (files: File[]) => void): void {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.onchange = () => input.files?.length && use([...input.files]);
  input.click();
}

/** For `onMouseDown`: a button that leaves the focus, and so a phone's keyboard, where it is. */
export function keepFocus(event: Event): void {
  event.preventDefault();
}

export function focusCommand(): void {
  document.getElementById("command")?.focus({ preventScroll: true });
}

/** The player has not begun the next line, so the focus can be moved without splitting it. */
export function isAtEmptyCommandLine(): boolean {
  return document.querySelector<HTMLInputElement>("#command:focus")?.value === "";
}

/** After a button: the player will type next, but a phone's keyboard comes up only when asked. */
export function readyToType(): void {
  if (!touchScreen.matches) focusCommand();
}

/** iOS lays its keyboard over the page, so the page follows what is left visible. */
export function followViewport(): void {
  const viewport = window.visualViewport;
  viewport?.addEventListener("resize", () => {
    if (viewport.scale > 1.01) return;
    document.documentElement.style.setProperty("--viewport-height", `${viewport.height}px`);
    scrollTo(0, 0);
  });
}

/** Some of an element's text is selected. */
export function isSelectedIn(element: Element): boolean {
  const selection = getSelection();
  return selection?.isCollapsed === false && selection.containsNode(element, true);
}
