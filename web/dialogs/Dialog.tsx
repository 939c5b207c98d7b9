/** A native modal dialog, open for as long as it is rendered. */
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useScreen } from "../app/screen";
import { readyToType } from "../dom";

/** Closes the dialog, for a choice after which the player will type. */
export function backToGame(): void {
  document.querySelector<HTMLDialogElement>(".page > dialog")?.close();
  readyToType();
}

export function Dialog(props: { title: string; children: ComponentChildren }) {
  const screen = useScreen();
  const native = useRef<HTMLDialogElement>(null);
  const close = () => native.current?.close();
  useLayoutEffect(() => native.current?.showModal(), []);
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
