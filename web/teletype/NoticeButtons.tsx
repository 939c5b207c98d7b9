/** A notice's buttons, after which the player goes on typing. */
import { X } from "lucide-preact";
import { keepFocus, readyToType } from "../dom";
import { once } from "../double-clicks";
import type { Action } from "../game/notices";

export function Actions({ actions }: { actions: readonly Action[] }) {
  return (
    <>
      {actions.map(({ label, run }, index) => (
        <button
          key={label}
          type="button"
          class={index === 0 ? "primary" : ""}
          onMouseDown={keepFocus}
          onClick={once(() => {
            readyToType();
            run();
          })}
        >
          {label}
        </button>
      ))}
    </>
  );
}

export function Close({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button
      type="button"
      class="quiet"
      aria-label={label}
      onMouseDown={keepFocus}
      onClick={() => {
        readyToType();
        onClick();
      }}
    >
      <X class="icon" />
    </button>
  );
}
