/** A native modal dialog, open for as long as it is rendered. */
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useScreen } from "../app/screen";
import { readyToType } from "../dom";

const ERROR_MARGIN = 12;

/** Closes the dialog, for a choice after which the player will type. */
export function backToGame(): void {
  document.querySelector<HTMLDialogElement>(".page > dialog")?.close();
  readyToType();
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

export function Dialog(props: { title: string; children: ComponentChildren }) {
  const screen = useScreen();
  const native = useRef<HTMLDialogElement>(null);
  const close = () => native.current?.close();
  useLayoutEffect(() => {
    if (!native.current) return;
    native.current.showModal();
    return keepErrorsInSight(native.current);
  }, []);
  return (
    <dialog
      ref={native}
      aria-labelledby="dialog-title"
      onClose={() => screen.closeDialog()}
      onMouseDown={(event) => event.target === native.current && close()}
    >
      <div class="dialog-head">
        <h2 id="dialog-title">{props.title}</h2>
        <button type="button" class="quiet" aria-label="Close" onClick={close}>
          <X class="icon" />
        </button>
      </div>
      <div class="dialog-body">{props.children}</div>
    </dialog>
  );
}

/** The end of a dialog, for what few people need. */
export function Fold(props: { label: string; open?: boolean; children: ComponentChildren }) {
  return (
    <details
      class="fold"
      open={props.open}
      onToggle={(event) => event.currentTarget.scrollIntoView({ block: "nearest" })}
    >
      <summary>{props.label}</summary>
      <div>{props.children}</div>
    </details>
  );
}
