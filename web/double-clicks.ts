/** Many people double-click every button. That should do no more than one click does. */

/** The button that the last single click was on, and where it was then. */
let pressed: { readonly button: Element; readonly box: DOMRect } | undefined;

/** Whether it is in the same place, as a browser also counts quick taps on neighbouring keys. */
export function repeats({ detail, clientX: x, clientY: y }: MouseEvent): boolean {
  if (detail < 2 || !pressed) return false;
  const { left, right, top, bottom } = pressed.box;
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** For `onClick`, where doing the thing twice is never what a double click means. */
export const once = (run: () => void) => (event: MouseEvent) => repeats(event) || run();

/** If a button's first click puts something else under the pointer, the second must not hit that. */
export function ignoreStrayClicks(): void {
  const intercept = (event: MouseEvent) => {
    const button = event.composedPath().find((each) => each instanceof HTMLButtonElement);
    if (event.detail < 2) {
      pressed = button && { button, box: button.getBoundingClientRect() };
    } else if (event.detail === 2 && repeats(event) && button !== pressed?.button) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("mousedown", intercept, { capture: true });
  addEventListener("click", intercept, { capture: true });
}
