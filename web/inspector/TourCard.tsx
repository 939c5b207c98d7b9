/** The moment of a tour that is being followed. It has the caption only while the game is there. */
import { ChevronLeft, Pencil, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { openComparison } from "../app/comparison";
import { isEmbed } from "../embed";
import type { Moment } from "../game/tour-links";
import type { Following } from "../game/tours";
import { useInspector } from "./context";
import { focusStep } from "./focus";
import { Tool } from "./Tool";

/** A caption is plain text. What stands between two backquotes is set as code. */
function Caption({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/);
  return <>{parts.map((part, at) => (at % 2 ? <code translate={false}>{part}</code> : part))}</>;
}

function Words({ moment: { heading, caption = "" } }: { moment: Moment }) {
  return (
    <p>
      {heading && <strong>{heading}</strong>} <Caption text={caption} />
    </p>
  );
}

function Away({ at }: { at: number }) {
  const { app, tour } = useInspector();
  const { tours, notices } = app.controller;
  const isUnshown = tours.standing.value === "unshown";
  const notice = notices.list.value.find(({ topic }) => topic === "opening");
  const actions = isUnshown && notice?.actions?.length ? notice.actions : null;
  const playOn = () => tours.playOn().then(app.makeWay);
  return (
    <>
      <p>
        {isUnshown
          ? (notice?.text ?? "This moment is not on show.")
          : "You have left this moment. Look around as you like: the tour waits."}
      </p>
      <div class="tour-offers">
        {actions?.map(({ label, run }) => (
          <button key={label} type="button" class="primary" onClick={run}>
            {label}
          </button>
        )) ?? (
          <button type="button" class="primary" onClick={() => tour.goTo(at)}>
            {isUnshown ? "Try again" : "Return to it"}
          </button>
        )}
        {!isUnshown && !isEmbed && (
          <button type="button" title="End the tour, and save this game" onClick={playOn}>
            Play on from here
          </button>
        )}
      </div>
    </>
  );
}

function Offers({ moment: { compare }, isLast }: { moment: Moment; isLast: boolean }) {
  const { app } = useInspector();
  const offersMore = isLast && !isEmbed;
  if (!compare && !offersMore) return null;
  return (
    <div class="tour-offers">
      {compare && (
        <button type="button" onClick={() => openComparison({ sides: compare })}>
          Compare them
        </button>
      )}
      {offersMore && (
        <button type="button" onClick={() => app.openDialog("tours")}>
          More tours
        </button>
      )}
    </div>
  );
}

export function TourCard({ following }: { following: Following }) {
  const { app, tour } = useInspector();
  const { source, at } = following;
  const { title, moments } = following.tour;
  const [moment, isLast] = [moments[at], at === moments.length - 1];
  const isHere = app.controller.tours.standing.value === "here";
  const [next, text] = [useRef<HTMLButtonElement>(null), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => next.current?.focus(), []);
  useLayoutEffect(() => {
    text.current?.scrollTo(0, 0);
    // The button that was pressed may have gone, or been disabled.
    const focused = document.activeElement;
    if (isHere && (focused === document.body || focused?.matches(":disabled")))
      next.current?.focus();
  }, [at, isHere]);
  const leave = () => {
    focusStep();
    tour.leave();
  };
  // A stranger's words must not be taken for the page's own.
  const kind = "name" in source ? "" : "draft" in source ? "Preview" : "Shared tour";
  const onwards = isLast && !isEmbed ? leave : () => tour.goTo(isLast ? 0 : at + 1);
  return (
    <section class="tour" aria-label="Tour">
      <div class="tour-head">
        <h2>
          {kind && (
            <span class="muted">{moments.length > 1 || title ? kind : "The link says"}</span>
          )}{" "}
          {title}
        </h2>
        {!isEmbed && <Tool label="Edit this tour" icon={Pencil} onClick={() => tour.edit()} />}
        {!isEmbed && <Tool label="Leave the tour" icon={X} onClick={leave} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div ref={text} class="tour-text" data-here={isHere} aria-live="polite" tabIndex={0}>
        {isHere && moment ? <Words moment={moment} /> : <Away at={at} />}
        {isHere && moment && <Offers moment={moment} isLast={isLast && !kind} />}
      </div>
      {moments.length > 1 && (
        <div class="tour-steps">
          <span class="muted">
            {at + 1} of {moments.length}
          </span>
          <button
            type="button"
            aria-label="Previous"
            disabled={at === 0}
            onClick={() => tour.goTo(at - 1)}
          >
            <ChevronLeft class="icon" />
          </button>
          <button ref={next} type="button" class={isHere ? "primary" : ""} onClick={onwards}>
            {!isLast ? "Next" : isEmbed ? "Again" : "Finish"}
          </button>
        </div>
      )}
    </section>
  );
}
