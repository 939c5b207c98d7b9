/** Breaks text into lines that fit a room, as SVG will not. */

const canvas = document.createElement("canvas").getContext("2d");

/** `font` is as in CSS. What does not fit in so many lines ends in an ellipsis. */
export function wrap(text: string, font: string, width: number, maxLines: number): string[] {
  if (!canvas) return [text];
  canvas.font = font;
  const fits = (line: string) => canvas.measureText(line.trimEnd()).width <= width;
  const lines: string[] = [];
  for (const word of text.match(/[^\s-]*-\s*|\S+\s*/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && (lines.length === maxLines || fits(last + word))) {
      lines[lines.length - 1] = last + word;
    } else lines.push(word);
  }
  return lines.map((line) => {
    if (fits(line)) return line;
    let kept = line.slice(0, width / 2);
    while (kept && !fits(`${kept}…`)) kept = kept.slice(0, -1);
    return `${kept.replace(/[\s,]+$/, "")}…`;
  });
}

/** As many whole items as fit, and then the count of the rest. */
export function wrapList(items: readonly string[], font: string, width: number, maxLines: number) {
  for (let kept = Math.min(items.length, 4 * maxLines); kept > 0; kept--) {
    const rest = kept < items.length ? ` +${items.length - kept}` : "";
    const lines = wrap(items.slice(0, kept).join(", ") + rest, font, width, maxLines);
    if (items.length === 1 || !lines.at(-1)?.endsWith("…")) return lines;
  }
  return items.length > 0 ? [`${items.length} things`] : [];
}

/** How much wider than its room a line may be, and be squeezed to fit. */
const SQUEEZE = 1.35;

/** The first of these texts that fits whole, or else the last. */
export function wrapFirstFitting(texts: string[], font: string, width: number, maxLines: number) {
  const tries = texts.flatMap((text) =>
    [width, width * SQUEEZE].map((each) => wrap(text, font, each, maxLines)),
  );
  const lines = tries.find((each) => !each.join().includes("…")) ?? tries.at(-1) ?? [];
  return lines.map((line) => {
    const text = line.trimEnd();
    return { text, squeezed: (canvas?.measureText(text).width ?? 0) > width };
  });
}
