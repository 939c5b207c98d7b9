/** A row for something that the user has stored: to open, rename, and delete with undo. */
import { useSignal } from "@preact/signals";
import { Download, type LucideIcon, Pencil, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { once } from "../double-clicks";

interface Props {
  readonly name: string;
  readonly isDeleted: boolean;
  /** What is said of it. */
  readonly children: ComponentChildren;
  open(): void;
  rename(name: string): void;
  remove(): void;
  undelete(): void;
  download?(): void;
}

export function StoredRow(props: Props) {
  const { name, isDeleted, download } = props;
  const renaming = useSignal(false);
  const row = useRef<HTMLLIElement>(null);
  const nextFocus = useRef("");

  // The control that had the focus is gone, so its successor takes it.
  useLayoutEffect(() => {
    if (nextFocus.current) row.current?.querySelector<HTMLElement>(nextFocus.current)?.focus();
    nextFocus.current = "";
  }, [renaming.value, isDeleted]);

  function endRenaming(newName?: string): void {
    nextFocus.current = "[title=Rename]";
    renaming.value = false;
    if (newName !== undefined && newName !== name) props.rename(newName);
  }

  const refocusing = (change: () => void) => () => {
    nextFocus.current = "button";
    change();
  };

  const tool = (verb: string, Icon: LucideIcon, run: () => void) => (
    <button
      type="button"
      class="quiet"
      title={verb}
      aria-label={`${verb} ${name}`}
      onClick={once(run)}
    >
      <Icon class="icon" />
    </button>
  );

  if (renaming.value) {
    return (
      <li ref={row} class="saved">
        <NameField name={name} onEnd={endRenaming} />
      </li>
    );
  }
  return (
    <li ref={row} class={isDeleted ? "saved deleted" : "saved"}>
      {props.children}
      <button
        type="button"
        aria-label={isDeleted ? `Undo deleting ${name}` : `Open ${name}`}
        onClick={once(isDeleted ? refocusing(props.undelete) : props.open)}
      >
        {isDeleted ? "Undo" : "Open"}
      </button>
      <div class="tools">
        {isDeleted ? (
          <span role="status">Deleted</span>
        ) : (
          <>
            {tool("Rename", Pencil, () => {
              renaming.value = true;
            })}
            {download && tool("Download", Download, download)}
            {tool("Delete", Trash2, refocusing(props.remove))}
          </>
        )}
      </div>
    </li>
  );
}

function NameField({ name, onEnd }: { name: string; onEnd(newName?: string): void }) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onEnd(field.current?.value.trim());
  }

  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault(); // or the dialog would close
    onEnd();
  }

  return (
    <form onSubmit={submit} onKeyDown={cancelOnEscape}>
      <input ref={field} aria-label="Name" defaultValue={name} maxLength={80} />
      <button type="submit" class="primary">
        Rename
      </button>
      <button type="button" onClick={() => onEnd()}>
        Cancel
      </button>
    </form>
  );
}
