/** The map, as `pyadvent world draw` draws it. A click on a room finds it in the text. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { WorldModel } from "./model";

function findRoom({ source, cursorTarget }: WorldModel, { target }: MouseEvent): void {
  const { mark, line } = (target as Element).closest<SVGElement>("[data-mark]")?.dataset ?? {};
  if (Number(line) > 0) {
    cursorTarget.value = { line: Number(line), column: 1 };
    return;
  }
  // A room of a Chisel map has no line.
  const names = (entry: string) => /\broom\s+(\w+)/i.exec(entry)?.[1] === mark;
  const entries = source.value.text.split(/\r\n?|\n/);
  const index = entries.findIndex((entry) => /^(room|define)\b/i.test(entry) && names(entry));
  if (mark && index >= 0) cursorTarget.value = { line: index + 1, column: 1 };
}

/** A `large` one keeps its own size, and scrolls. */
export function Picture({ model, large }: { model: WorldModel; large: boolean }) {
  const frame = useRef<HTMLDivElement>(null);
  const svg = model.picture.value;
  useLayoutEffect(() => {
    const drawn = svg && new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    frame.current?.replaceChildren(...(drawn ? [drawn] : []));
  }, [svg]);
  useLayoutEffect(
    () => frame.current?.addEventListener("click", (event) => findRoom(model, event)),
    [],
  );
  return (
    <div
      ref={frame}
      tabIndex={large ? 0 : undefined}
      class={model.report.value?.svg ? "world-picture" : "world-picture stale"}
    />
  );
}
