/** Many people double-click every button. That should do no more than one click does. */

/** For `onClick`, where doing the thing twice is never what a double click means. */
export const once = (run: () => void) => (event: MouseEvent) => event.detail < 2 && run();

/** If a button's first click puts something else under the pointer, the second must not hit that. */
export function ignoreStrayClicks(): void {
  let pressed: EventTarget | undefined;
  const intercept = (event: MouseEvent) => {
    const button = event.composedPath().find((each) => each instanceof HTMLButtonElement);
    if (event.detail !== 2) {
      pressed = button;
    } else if (pressed && button !== pressed) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("mousedown", intercept, { capture: true });
  addEventListener("click", intercept, { capture: true });
}
