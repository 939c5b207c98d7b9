/** A list of any length, of which Python sends, and the page draws, only the visible rows. */
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useInspector } from "../context";

const ROW_PIXELS = matchMedia("(pointer: coarse)").matches ? 32 : 24;
/** Rows are fetched in pages of this many, with one to spare at each end. */
const PAGE = 12;

interface Props<Row> {
  readonly label: string;
  readonly total: number;
  readonly slice: { readonly first: number; readonly rows: readonly Row[] } | null;
  /** The row to scroll to, whenever this changes. */
  readonly follow?: number;
  readonly isChosen: (row: Row, index: number) => boolean;
  readonly onChoose?: (row: Row) => void;
  readonly children: (row: Row, index: number) => ComponentChildren;
}

export function LongList<Row>({
  label,
  total,
  slice,
  follow,
  isChosen,
  onChoose,
  children,
}: Props<Row>) {
  const { state } = useInspector();
  const list = useRef<HTMLDivElement>(null);
  const active = useSignal(0);
  const { first = 0, rows = [] } = slice ?? {};

  function measure() {
    if (!list.current) return;
    const { scrollTop, clientHeight } = list.current;
    const first = Math.max(0, Math.floor(scrollTop / ROW_PIXELS / PAGE) - 1) * PAGE;
    const count = (Math.ceil(clientHeight / ROW_PIXELS / PAGE) + 3) * PAGE;
    const before = state.listWindow.peek();
    if (first !== before.first || count !== before.count) state.changeListWindow({ first, count });
  }

  function reveal(index: number, centre = false) {
    if (!list.current) return;
    const { scrollTop, clientHeight } = list.current;
    active.value = Math.max(0, Math.min(total - 1, index));
    const top = active.value * ROW_PIXELS;
    const nearest = Math.min(top, Math.max(scrollTop, top + ROW_PIXELS - clientHeight));
    if (nearest !== scrollTop) list.current.scrollTop = centre ? top - clientHeight / 3 : nearest;
  }

  function onKeyDown(event: KeyboardEvent) {
    const page = Math.floor((list.current?.clientHeight ?? 0) / ROW_PIXELS);
    const step = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -total,
      End: total,
    }[event.key];
    const row = rows[active.value - first];
    if (step !== undefined) reveal(active.value + step);
    else if ((event.key === "Enter" || event.key === " ") && row) onChoose?.(row);
    else return;
    event.preventDefault();
  }

  useLayoutEffect(() => {
    const resized = new ResizeObserver(measure);
    if (list.current) resized.observe(list.current);
    return () => resized.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (follow !== undefined && total > 0) reveal(follow, true);
  }, [follow, total]);

  return (
    <div
      ref={list}
      class="long-list"
      translate={false}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-busy={rows.length === 0}
      aria-activedescendant={
        rows[active.value - first] === undefined ? undefined : `row-${active.value}`
      }
      onScroll={measure}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${total * ROW_PIXELS}px`, paddingTop: `${first * ROW_PIXELS}px` }}>
        {rows.map((row, offset) => (
          // biome-ignore lint/a11y: the list takes the focus and the keys
          <div
            key={first + offset}
            id={`row-${first + offset}`}
            role="option"
            aria-selected={isChosen(row, first + offset)}
            aria-setsize={total}
            aria-posinset={first + offset + 1}
            data-active={first + offset === active.value}
            style={{ height: `${ROW_PIXELS}px` }}
            onClick={() => {
              active.value = first + offset;
              onChoose?.(row);
            }}
          >
            {children(row, first + offset)}
          </div>
        ))}
      </div>
    </div>
  );
}
