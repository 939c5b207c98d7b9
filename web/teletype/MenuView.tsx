/** The menu of commands. On a small screen it covers the pad, and else it stands by what was tapped. */
import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useBackCloses } from "../back";
import type { Choice } from "../protocol/touch";
import type { CommandMenu, Source } from "./menu";
import "./menu.css";

/** Pixels between the menu and what was tapped, or the edge of the screen. */
const GAP = 8;
/** A longer label needs a wider button. */
const SHORT_LABEL = 8;

export function MenuView({ menu }: { menu: CommandMenu }) {
  const box = useRef<HTMLFieldSetElement>(null);
  const shown = menu.shown.value;
  const source = shown?.source;
  useLayoutEffect(() => {
    if (box.current && source) return hold(box.current, source, menu.close);
  }, [shown]);
  useBackCloses(shown !== null, menu.close);
  if (!shown) return null;
  const { title, choices, empty } = shown;
  const isLong = ({ label }: Choice) => label.length > SHORT_LABEL;
  const areShort = choices.filter(isLong).length < choices.length / 3;
  return (
    <fieldset class="command-menu" aria-label={title || "Line"} ref={box} tabIndex={-1}>
      <header>
        <strong translate={false}>{title}</strong>
        {source?.why && (
          <button type="button" class="quiet why" onClick={source.why}>
            Why this line?
          </button>
        )}
        <button type="button" class="quiet" aria-label="Close the menu" onClick={menu.close}>
          <X class="icon" />
        </button>
      </header>
      {choices.length > 0 ? (
        <div class={areShort ? "choices short" : "choices"} translate={false}>
          {choices.map((choice) => (
            <button
              key={choice.label}
              type="button"
              class={isLong(choice) ? "long" : ""}
              onClick={() => menu.choose(choice)}
            >
              {choice.label}
            </button>
          ))}
        </div>
      ) : (
        empty && <p class="muted">{empty}</p>
      )}
    </fieldset>
  );
}

/** Places the menu and gives it the focus. Returns the function that lets go of it. */
function hold(menu: HTMLElement, { element, box }: Source, close: () => void): () => void {
  const { offsetWidth: width, offsetHeight: height } = menu;
  const below = box.bottom + GAP;
  const top = below + height + GAP < innerHeight ? below : box.top - GAP - height;
  menu.style.setProperty("--top", `${Math.max(GAP, top)}px`);
  const left = Math.min(box.left, innerWidth - GAP - width);
  menu.style.setProperty("--left", `${Math.max(GAP, left)}px`);
  menu.focus({ preventScroll: true });

  const held = new AbortController();
  const options = { capture: true, signal: held.signal };
  const closeIfOutside = ({ target }: Event) => {
    const isItsButton = element.matches("button") && element.contains(target as Node);
    if (!menu.contains(target as Node) && !isItsButton) close();
  };
  addEventListener("pointerdown", closeIfOutside, options);
  addEventListener("focusin", closeIfOutside, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && close(), options);
  return () => {
    held.abort();
    const { activeElement } = document;
    if (activeElement !== document.body && !menu.contains(activeElement)) return;
    element.closest<HTMLElement>("button, [tabindex]")?.focus({ preventScroll: true });
  };
}
