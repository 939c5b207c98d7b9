/** The Source tab or the Data tab: one pair of files at a time, and a way through their changes. */
import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { FilePair, Listing } from "../protocol/compare";
import { DiffView } from "./diff-view";
import { type CompareModel, changesInWords } from "./model";

const idOf = ({ left, right }: FilePair) => right.names[0] ?? left.names[0];

/** Two long texts that share next to nothing have few changes, but each is hundreds of lines. */
export function areUnrelated(pairs: readonly FilePair[]): boolean {
  let [all, changed] = [0, 0];
  for (const { left, right, changes } of pairs) {
    all += left.lines.length + right.lines.length;
    for (const [a, aEnd, b, bEnd] of changes) changed += aEnd - a + bEnd - b;
  }
  return all > 100 && changed > 0.9 * all;
}

function namesOf({ names }: Listing): string {
  return names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(" + ");
}

function labelOf({ left, right, count }: FilePair): string {
  const [before, after] = [namesOf(left), namesOf(right)];
  if (!before || !after) return `${before}${after} · only in the ${before ? "first" : "second"}`;
  return `${before === after ? after : `${before} → ${after}`} · ${changesInWords(count)}`;
}

/** What to say in place of a pair's text, if anything. */
function remarkOn({ form, count, isIdentical, left, right }: FilePair, showsAll: boolean): string {
  const what = form === "binary" ? "binary" : "too large to show";
  if (form === "binary" || form === "large") {
    if (!left.names[0] || !right.names[0]) return `This file is ${what}.`;
    return `This file is ${what}. The two are ${isIdentical ? "the same" : "different"}.`;
  }
  if (count > 0 || showsAll) return "";
  return isIdentical
    ? "The two programs have the very same file."
    : "These differ only in blanks, tabs, form feeds, line ends or sequence numbers.";
}

export function Files({ model, part }: { model: CompareModel; part: FilePair["part"] }) {
  const pairs = model.contents.value?.pairs.filter((each) => each.part === part) ?? [];
  const pair =
    pairs.find((each) => idOf(each) === model.wanted.value.file) ??
    pairs.find(({ count }) => count > 0) ??
    pairs[0];
  // Each new object scrolls again.
  const place = useSignal({ index: 0 });
  const showsAll = useSignal(false);
  if (!pair) return <p class="waiting">Neither program has a data file.</p>;

  const stops = pairs.flatMap((each) =>
    Array.from({ length: each.count }, (_, index) => ({ pair: each, index })),
  );
  const at = stops.findIndex((stop) => stop.pair === pair && stop.index === place.value.index);
  function goTo(wanted: FilePair | undefined, index = 0): void {
    place.value = { index };
    if (wanted && wanted !== pair) model.change({ file: idOf(wanted) });
  }
  const step = (label: string, Icon: typeof ChevronUp, to: number) => {
    const stop = stops.at(to % stops.length);
    return (
      <button
        type="button"
        aria-label={label}
        title={label}
        onClick={() => goTo(stop?.pair, stop?.index)}
      >
        <Icon class="icon" />
      </button>
    );
  };

  const routine = pair.routines[place.value.index];
  const remark = remarkOn(pair, showsAll.value);
  return (
    <>
      <div class="file-bar">
        {pairs.length > 1 ? (
          <select
            aria-label="File"
            translate={false}
            value={pairs.indexOf(pair)}
            onChange={({ currentTarget }) => goTo(pairs[Number(currentTarget.value)])}
          >
            {pairs.map((each, index) => (
              <option key={each} value={index}>
                {labelOf(each)}
              </option>
            ))}
          </select>
        ) : (
          <code translate={false}>{labelOf(pair).replace(/ · \w+ changes?$/, "")}</code>
        )}
        {(pair.form === "fortran" || pair.form === "text") && (
          <label>
            <input
              type="checkbox"
              checked={showsAll.value}
              onChange={({ currentTarget }) => {
                showsAll.value = currentTarget.checked;
              }}
            />
            All lines
          </label>
        )}
        {stops.length > 0 && (
          <div class="steps">
            <span role="status">
              {at >= 0 && `Change ${at + 1} of ${stops.length}`}
              {routine && (
                <>
                  , in <code translate={false}>{routine}</code>
                </>
              )}
            </span>
            {step("Previous change", ChevronUp, Math.max(at, 0) - 1)}
            {step("Next change", ChevronDown, at + 1)}
          </div>
        )}
      </div>
      {remark ? (
        <p class="waiting">{remark}</p>
      ) : (
        <Diff pair={pair} place={place.value} showsAll={showsAll.value} />
      )}
    </>
  );
}

function Diff(props: { pair: FilePair; place: { index: number }; showsAll: boolean }) {
  const { pair, place, showsAll } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<DiffView | null>(null);
  useLayoutEffect(() => {
    view.current = host.current && new DiffView(host.current);
    return () => view.current?.destroy();
  }, []);
  useLayoutEffect(() => view.current?.show(pair, showsAll), [pair, showsAll]);
  useLayoutEffect(() => view.current?.goTo(place.index), [pair, showsAll, place]);
  return <div ref={host} class="diff" translate={false} />;
}
