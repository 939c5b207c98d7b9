/** The map, as `pyadvent world draw` draws it. A click on a room finds it in the text. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { picture, report, sought, source } from "./workbench";

function findRoom({ target }: MouseEvent): void {
  const mark = (target as Element).closest("[data-mark]")?.getAttribute("data-mark");
  const names = (line: string) => /\broom\s+(\w+)/i.exec(line)?.[1] === mark;
  const entries = source.value.text.split(/\r\n?|\n/);
  const index = entries.findIndex((line) => /^(room|define)\b/i.test(line) && names(line));
  if (mark && index >= 0) sought.value = { line: index + 1, column: 1 };
}

/** A `large` one keeps its own size, and scrolls. */
export function Picture({ large }: { large: boolean }) {
  const frame = useRef<HTMLDivElement>(null);
  const svg = picture.value;
  useLayoutEffect(() => {
    const drawn = svg && new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    frame.current?.replaceChildren(...(drawn ? [drawn] : []));
    frame.current?.addEventListener("click", findRoom);
  }, [svg]);
  return (
    <div
      ref={frame}
      tabIndex={large ? 0 : undefined}
      class={report.value?.svg ? "world-picture" : "world-picture stale"}
    />
  );
}
