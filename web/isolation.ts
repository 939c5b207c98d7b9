/**
 * Keeps an embed away from the visitor's own games and settings, and from the site around it.
 *
 * It changes the browser's own objects, before any other script runs, so that no part of the page
 * can forget that it may be embedded. Every part already copes with a browser that denies storage.
 */
export function isolate(): void {
  const get = () => {
    throw new DOMException("An embed stores nothing.", "SecurityError");
  };
  for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, { get });
  }

  // A reload starts again from the link, and Back stays the other site's.
  history.pushState = history.replaceState = () => {};

  // The reader may have moved on while Python loaded, and focusing would scroll them back.
  for (const { prototype } of [HTMLElement, SVGElement]) {
    const { focus } = prototype;
    prototype.focus = function (this: HTMLOrSVGElement, options) {
      if (document.hasFocus()) focus.call(this, { ...options, preventScroll: true });
    };
  }
}
