/** A modal dialog of the map's, open for as long as it is rendered. */
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  readonly title: string;
  readonly class: string;
  readonly beside?: ComponentChildren;
  readonly children: ComponentChildren;
  /** The player has asked to leave. */
  close(): void;
}

export function MapDialog({ title, beside, children, close, ...rest }: Props) {
  const native = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = native.current;
    dialog?.showModal();
    return () => dialog?.close(); // which gives the focus back
  }, []);
  return (
    <dialog
      {...rest}
      ref={native}
      aria-label={title}
      onCancel={(event) => {
        event.preventDefault();
        close();
      }}
      // A browser may close it without asking, as at a second Esc.
      onClose={() => native.current && close()}
      onMouseDown={(event) => event.target === native.current && close()}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        {beside}
        <button type="button" class="quiet" aria-label="Close" onClick={close}>
          <X class="icon" />
        </button>
      </div>
      {children}
    </dialog>
  );
}
