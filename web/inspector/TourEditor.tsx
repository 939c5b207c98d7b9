/** The tour that is being made: its title, a row of its moments, and the words of the selected one. */
import { ArrowLeft, ArrowRight, Play, Plus, Replace, Share2, Trash2, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { once, repeats } from "../double-clicks";
import type { Moment } from "../game/tour-links";
import { LIMITS, type Making } from "../game/tour-maker";
import { useInspector } from "./context";
import { focusStep } from "./focus";
import { Tool } from "./Tool";

const focusOn = (selector: string) =>
  requestAnimationFrame(() => document.querySelector<HTMLElement>(`.tour ${selector}`)?.focus());

function Head({ title, isEmpty }: { title: string; isEmpty: boolean }) {
  const { app, tour } = useInspector();
  const close = () => {
    focusStep();
    tour.closeEditor();
  };
  return (
    <div class="tour-row">
      <input
        aria-label="Title of the tour"
        placeholder="Title of the tour"
        maxLength={LIMITS.title}
        value={title}
        onInput={({ currentTarget }) => app.controller.tours.maker.retitle(currentTarget.value)}
      />
      {!isEmpty && (
        <>
          <Tool label="Preview the tour" icon={Play} onClick={() => tour.preview()}>
            Preview
          </Tool>
          <Tool label="Share the tour" icon={Share2} onClick={app.share}>
            Share
          </Tool>
        </>
      )}
      <Tool label="Close the editor. The tour is kept under Tours" icon={X} onClick={close} />
    </div>
  );
}

function Moments({ making: { tour: made, selected } }: { making: Making }) {
  const { tour } = useInspector();
  const isAdding = useRef(false);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const [row, item] = [list.current, list.current?.children[selected]];
    if (row && item instanceof HTMLElement) row.scrollLeft = item.offsetLeft - row.clientWidth / 2;
  }, [selected]);
  async function add(event: MouseEvent) {
    // The second click of a double click has taken the focus from the caption.
    if (repeats(event)) return void focusOn("textarea");
    if (isAdding.current) return;
    isAdding.current = true;
    if (await tour.take("add")) focusOn("textarea");
    isAdding.current = false;
  }
  return (
    <div class="tour-row">
      <ol ref={list} aria-label="Moments" hidden={made.moments.length === 0}>
        {made.moments.map(({ turn, heading, caption }, at) => (
          <li key={at}>
            <button
              type="button"
              aria-label={`Moment ${at + 1}`}
              aria-pressed={at === selected}
              title={`Turn ${turn}. ${heading || caption || ""}`}
              onClick={() => tour.select(at)}
            >
              {at + 1}
            </button>
          </li>
        ))}
      </ol>
      {made.moments.length < LIMITS.moments ? (
        <button type="button" class={made.moments.length ? "add" : "add primary"} onClick={add}>
          <Plus class="icon" /> Add this moment
        </button>
      ) : (
        <span class="muted">A tour has at most {LIMITS.moments} moments.</span>
      )}
    </div>
  );
}

function Selected({ moment, number }: { moment: Moment; number: number }) {
  const { app, tour } = useInspector();
  const { maker } = app.controller.tours;
  const remove = () => {
    maker.remove();
    focusOn(".undo");
  };
  return (
    <>
      <div class="tour-row">
        <input
          aria-label={`Heading of moment ${number}`}
          placeholder={`Heading (moment ${number}, turn ${moment.turn})`}
          maxLength={LIMITS.title}
          value={moment.heading ?? ""}
          onInput={({ currentTarget }) => maker.write({ heading: currentTarget.value })}
        />
        <Tool label="Move it earlier" icon={ArrowLeft} onClick={() => maker.move(-1)} />
        <Tool label="Move it later" icon={ArrowRight} onClick={() => maker.move(1)} />
        <Tool
          label="Replace it with this moment"
          icon={Replace}
          onClick={once(() => tour.take("replace"))}
        >
          Replace
        </Tool>
        <Tool label="Remove it" icon={Trash2} onClick={once(remove)} />
      </div>
      <textarea
        aria-label={`Caption of moment ${number}`}
        placeholder="What should the reader notice here?"
        rows={2}
        maxLength={LIMITS.caption}
        value={moment.caption ?? ""}
        onInput={({ currentTarget }) => maker.write({ caption: currentTarget.value })}
      />
    </>
  );
}

function Remarks() {
  const { maker } = useInspector().app.controller.tours;
  const undoable = maker.undoable.value;
  const undo = () => {
    maker.undo();
    focusOn('[aria-pressed="true"]');
  };
  return (
    <div role="status">
      {undoable && (
        <p>
          Moment {undoable.selected + 1} was {undoable.what}.{" "}
          <button type="button" class="link undo" onClick={undo}>
            Undo
          </button>
        </p>
      )}
      {maker.drafts.refused.value && (
        <p class="error">This browser is not storing your tour. Share it, and keep the link.</p>
      )}
    </div>
  );
}

export function TourEditor({ making }: { making: Making }) {
  const { title, moments } = making.tour;
  const moment = moments[making.selected];
  return (
    <section class="tour tour-editor" aria-label="Tour editor">
      <Head title={title} isEmpty={!moment} />
      {!moment && (
        <p>
          Play or step to something worth showing, and add it. A moment keeps its statement, word,
          tab, reasons and map. The next may be in another game or program.
        </p>
      )}
      <Moments making={making} />
      {moment && <Selected moment={moment} number={making.selected + 1} />}
      <Remarks />
    </section>
  );
}
