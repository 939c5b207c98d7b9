/** A native modal dialog, open for as long as it is rendered. The focus then goes back. */
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useBackCloses } from "./back";

const ERROR_MARGIN = 12;

interface Props {
  readonly title: string;
  readonly class?: string;
  /** Shown between the title and the Close button. */
  readonly beside?: ComponentChildren;
  readonly children: ComponentChildren;
  /** The user has asked to leave, by Close, Esc, Back or a press outside. */
  close(): void;
}

export function Modal({ title, beside, children, close, ...rest }: Props) {
  const native = useRef<HTMLDialogElement>(null);
  useBackCloses(true, close);
  useLayoutEffect(() => {
    const dialog = native.current;
    if (!dialog) return;
    dialog.showModal();
    const stopWatching = keepErrorsInSight(dialog);
    return () => {
      stopWatching();
      dialog.close();
    };
  }, []);
  // At a new address, it would go on describing the game that is being left.
  useLayoutEffect(() => {
    addEventListener("popstate", close, { capture: true });
    return () => removeEventListener("popstate", close, { capture: true });
  }, [close]);
  return (
    <dialog
      {...rest}
      ref={native}
      aria-label={title}
      onCancel={(event) => {
        if (event.target !== native.current) return; // A file chooser's bubbles up.
        event.preventDefault();
        close();
      }}
      // A browser may close it without asking, as at a second Esc.
      onClose={() => native.current && close()}
      onMouseDown={(event) => isOnBackdrop(event) && close()}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        {beside}
        <button type="button" class="quiet" aria-label="Close" onClick={() => close()}>
          <X class="icon" />
        </button>
      </div>
      {children}
    </dialog>
  );
}

/** The dialog itself is also the target of a press on its scroll bar. */
function isOnBackdrop({ target, clientX: x, clientY: y }: MouseEvent): boolean {
  if (!(target instanceof HTMLDialogElement)) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

/** An error may appear below the fold, or under a pinned foot. Returns how to stop watching. */
function keepErrorsInSight(dialog: HTMLDialogElement): () => void {
  const seen = new WeakMap<Element, string | null>();
  const observer = new MutationObserver(() => {
    for (const error of dialog.querySelectorAll("p.error")) {
      if (seen.get(error) === error.textContent) continue;
      seen.set(error, error.textContent);
      const foot = dialog.querySelector<HTMLElement>(".dialog-foot.pinned");
      dialog.style.scrollPaddingBottom = `${(foot?.offsetHeight ?? 0) + ERROR_MARGIN}px`;
      error.scrollIntoView({ block: "nearest" });
    }
  });
  observer.observe(dialog, { subtree: true, childList: true, characterData: true });
  return () => observer.disconnect();
}
