/**
 * An edge of a pane that can be moved to resize it, as ARIA's window splitter does.
 *
 * It is a child of that pane, which must be positioned. It sets `--split-NAME` to the pane's share
 * of the pane's parent, from 0 to 1. Until it is moved, and after a double click, the property is
 * unset, so the style sheet has the default: `width: calc(var(--split-side, 0.5) * 100%)`.
 */
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { changeSettings, settings } from "./settings";

interface Props {
  /** Names the property and the stored share. */
  readonly name: string;
  /** The name of the pane that it resizes, such as "Size of the map". */
  readonly label: string;
  readonly edge: "left" | "top" | "bottom";
  readonly min?: number;
  readonly max?: number;
}

const KEY_STEP = 0.04;

export function Splitter({ name, label, edge, min = 0.15, max = 0.75 }: Props) {
  const bar = useRef<HTMLDivElement>(null);
  const drag = useRef<{ from: number; share: number; moved?: number } | null>(null);
  const measured = useSignal(0.5);
  const stored = settings.value.splits[name];
  const vertical = edge === "left";
  const sign = edge === "bottom" ? 1 : -1;

  const pane = () => bar.current?.parentElement;
  const extent = (element?: Element | null) =>
    element?.getBoundingClientRect()[vertical ? "width" : "height"] ?? 0;
  const whole = () => extent(pane()?.parentElement) || 1;
  const share = () => extent(pane()) / whole();
  const within = (wanted: number) => Math.max(min, Math.min(max, wanted));
  const along = (event: PointerEvent) => (vertical ? event.clientX : event.clientY);

  function apply(wanted: number | undefined): void {
    const value = typeof wanted === "number" ? within(wanted).toFixed(4) : null;
    pane()?.style.setProperty(`--split-${name}`, value);
  }

  function store(wanted: number | undefined): void {
    const splits = { ...settings.value.splits, [name]: wanted };
    changeSettings({ splits });
  }

  useLayoutEffect(() => apply(stored), [name, stored]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      measured.value = share();
    });
    const resized = pane();
    if (resized) observer.observe(resized);
    return () => observer.disconnect();
  }, []);

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    bar.current?.setPointerCapture(event.pointerId);
    drag.current = { from: along(event), share: share() };
  }

  function onPointerMove(event: PointerEvent): void {
    const held = drag.current;
    if (!held || (held.moved === undefined && along(event) === held.from)) return;
    held.moved = held.share + (sign * (along(event) - held.from)) / whole();
    apply(held.moved);
  }

  function onRelease(): void {
    if (drag.current?.moved !== undefined) store(within(drag.current.moved));
    drag.current = null;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const [less, more] = vertical ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    const moves: Record<string, number | undefined> = {
      [less]: within(share() - sign * KEY_STEP),
      [more]: within(share() + sign * KEY_STEP),
      Home: min,
      End: max,
      Enter: undefined,
    };
    if (!(event.key in moves)) return;
    event.preventDefault();
    store(moves[event.key]);
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: an <hr> cannot be moved
    <div
      ref={bar}
      class="splitter"
      data-edge={edge}
      role="separator"
      tabIndex={0}
      title="Drag to resize. A double click resets it"
      aria-label={label}
      aria-orientation={vertical ? "vertical" : "horizontal"}
      aria-valuemin={Math.round(min * 100)}
      aria-valuemax={Math.round(max * 100)}
      aria-valuenow={Math.round(within(measured.value) * 100)}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onLostPointerCapture={onRelease}
      onDblClick={() => store(undefined)}
      onKeyDown={onKeyDown}
    />
  );
}
