/** The whole screen: two programs, and a tab each for their source, their data and their play. */
import { useSignal } from "@preact/signals";
import { Download, Share2, X } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { comparisonIn, leaveComparison } from "../app/comparison";
import { useSaves } from "../app/saves";
import { readyToType } from "../dom";
import { isEmbed } from "../embed";
import { useController } from "../game/context";
import { publisherOf } from "../game/library";
import { turnInWords } from "../words";
import { areUnrelated, Files } from "./Files";
import { Links } from "./Links";
import { CompareModel, changesInWords, PARTS, type Part } from "./model";
import { Play } from "./Play";
import { choices } from "./sides";

/** Then there is nothing to go back to. */
const isWholePage = isEmbed && comparisonIn(location.href) !== null;

const LABELS: Record<Part, string> = { source: "Source", data: "Data", play: "Play" };

export function Compare() {
  const [controller, { tab }] = [useController(), useSaves()];
  const model = useMemo(() => new CompareModel(controller, tab.pageUrl), []);
  const native = useRef<HTMLDialogElement>(null);
  const sharing = useSignal(false);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    // The link beneath an embed must stay in reach.
    if (!isEmbed) native.current?.showModal();
    const stop = model.start();
    return () => {
      stop();
      if (isEmbed) return;
      const returns = opener instanceof HTMLButtonElement && opener.offsetParent !== null;
      requestAnimationFrame(returns ? () => opener.focus() : readyToType);
    };
  }, []);

  return (
    <dialog
      ref={native}
      class="comparison"
      open={isEmbed ? true : undefined}
      aria-label="Compare"
      onClose={leaveComparison}
    >
      <header hidden={isWholePage}>
        <h2>Compare</h2>
        <button
          type="button"
          class="quiet"
          hidden={isEmbed}
          aria-expanded={sharing.value}
          onClick={() => {
            sharing.value = !sharing.value;
          }}
        >
          <Share2 class="icon" /> Share
        </button>
        <button type="button" class="quiet" aria-label="Close" onClick={leaveComparison}>
          <X class="icon" />
        </button>
      </header>
      {sharing.value && <Links model={model} />}
      <div class="sides">
        <SideChoice model={model} side={0} />
        <SideChoice model={model} side={1} />
      </div>
      {model.contents.value ? <Parts model={model} /> : <Waiting model={model} />}
    </dialog>
  );
}

function SideChoice({ model, side }: { model: CompareModel; side: 0 | 1 }) {
  const { sides } = model.wanted.value;
  const groups = choices(model.entries.value, useController(), sides);
  const isListed = groups.some(([, each]) => each.some(({ name }) => name === sides[side]));
  return (
    <select
      class={side ? "new" : "old"}
      aria-label={side ? "Second program" : "First program"}
      value={sides[side]}
      onChange={({ currentTarget: { value } }) =>
        model.change({ sides: side ? [sides[0], value] : [value, sides[1]], file: undefined })
      }
    >
      {!isListed && <option value={sides[side]}>{sides[side] || "Choose a program"}</option>}
      {groups.map(
        ([heading, programs]) =>
          programs.length > 0 && (
            <optgroup key={heading} label={heading}>
              {programs.map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </select>
  );
}

function Waiting({ model }: { model: CompareModel }) {
  const { loading } = useController();
  const [missing, failure, fraction] = [model.missing.value, model.failure, model.downloaded.value];
  const publishers = [...new Set(missing.map(publisherOf))].join(" and ");
  let text = `${loading.value?.text ?? "Comparing"}…`;
  if (model.wanted.value.sides.includes("")) return <Suggestions model={model} />;
  if (missing.length > 0) {
    const titles = missing.map(({ title }) => title).join(" and ");
    const are = missing.length > 1 ? "are" : "is";
    text = `${titles} ${are} not part of pyadvent. The files come from ${publishers}, and are checked by hash.`;
    text = [text, ...missing.map(({ notice }) => notice)].join(" ").trim();
  }
  return (
    <div class="waiting">
      {(missing.length > 0 || !failure.value) && <p role="status">{text}</p>}
      {missing.length > 0 && fraction === null && (
        <button type="button" class="primary" onClick={() => model.download()}>
          <Download class="icon" /> Download and compare
        </button>
      )}
      {fraction !== null && <progress aria-label="Downloading" value={fraction} />}
      {failure.value && (
        <p class="error" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}

/** Until two programs are chosen: each version beside the one before it. */
function Suggestions({ model }: { model: CompareModel }) {
  const versions = model.entries.value.flatMap(({ name, title, previous }) =>
    previous ? [{ name, title, previous }] : [],
  );
  return (
    <div class="waiting">
      <p>Choose two programs above, or see what changed in one of these:</p>
      <div class="suggestions">
        {versions.map(({ name, title, previous }) => (
          <button
            key={name}
            type="button"
            onClick={() => model.change({ sides: [previous.name, name] })}
          >
            <strong>{title}</strong> <span class="muted">since {previous.label}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

function Parts({ model }: { model: CompareModel }) {
  const part = model.part.value;
  const show = (wanted: Part | undefined) => model.change({ show: wanted, file: undefined });

  function onKeyDown({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const step = { ArrowLeft: PARTS.length - 1, ArrowRight: 1 }[key];
    if (!step) return;
    const index = (PARTS.indexOf(part) + step) % PARTS.length;
    show(PARTS[index]);
    currentTarget.querySelectorAll("button")[index]?.focus();
  }

  return (
    <>
      <div role="tablist" aria-label="What to compare" onKeyDown={onKeyDown}>
        {PARTS.map((each) => {
          const { text, differs } = summaryOf(model, each);
          return (
            <button
              key={each}
              id={`compare-${each}`}
              type="button"
              role="tab"
              aria-selected={each === part}
              aria-controls="compare-part"
              tabIndex={each === part ? 0 : -1}
              onClick={() => show(each)}
            >
              <strong>{LABELS[each]}</strong> <span class={differs ? "differs" : ""}>{text}</span>
            </button>
          );
        })}
      </div>
      <div id="compare-part" role="tabpanel" aria-labelledby={`compare-${part}`}>
        {part === "play" ? <Play model={model} /> : <Files key={part} model={model} part={part} />}
      </div>
    </>
  );
}

function summaryOf(model: CompareModel, part: Part): { text: string; differs?: boolean } {
  if (part !== "play") {
    const pairs = model.contents.value?.pairs.filter((pair) => pair.part === part) ?? [];
    const count = pairs.reduce((sum, pair) => sum + pair.count, 0);
    if (pairs.length === 0) return { text: "none" };
    const text = areUnrelated(pairs) ? "little in common" : changesInWords(count);
    return { text, differs: count > 0 };
  }
  const played = model.played.value;
  if (model.playing.value !== null) return { text: "playing…" };
  if (played && played.firstDifference !== null) {
    return { text: `differs at ${turnInWords(played.firstDifference)}`, differs: true };
  }
  if (!played || model.wasStopped.value) return { text: "stopped" };
  return { text: played.exchanges.length > 1 ? "same replies" : "same opening" };
}
