/** Call before removing the control that has the focus. */
export function focusStep(): void {
  document.querySelector<HTMLElement>(".inspector .main.forwards")?.focus();
}
