/** The frame of the dialogs that the bar opens. */
import type { ComponentChildren } from "preact";
import { useScreen } from "../app/screen";
import { readyToType } from "../dom";
import { Modal } from "../Modal";

/** Closes the dialog, for a choice after which the player will type. */
export function backToGame(): void {
  document.querySelector<HTMLDialogElement>(".page > dialog")?.close();
  readyToType();
}

export function Dialog(props: { title: string; children: ComponentChildren }) {
  const screen = useScreen();
  return (
    <Modal title={props.title} close={() => screen.closeDialog()}>
      <div class="dialog-body">{props.children}</div>
    </Modal>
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
