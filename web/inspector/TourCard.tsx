/** The moment of a tour that is being followed. It has the caption only while the game is there. */
import { ChevronLeft, GitCompareArrows, Pencil, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { openComparison } from "../app/comparison";
import { Caption } from "../Caption";
import { once } from "../double-clicks";
import { isEmbed } from "../embed";
import type { Moment } from "../game/tour-links";
import { type Following, isCaption } from "../game/tours";
import { useInspector } from "./context";
import { focusStep } from "./focus";
import { Tool } from "./Tool";

/** `offersMore`: it is the last moment of one of ours. */
function Words({ moment, offersMore }: { moment: Moment; offersMore: boolean }) {
  const { app } = useInspector();
  const { heading, caption = "", compare } = moment;
  return (
    <>
      <p>
        {heading && <strong>{heading}</strong>} <Caption text={caption} />{" "}
        {offersMore && (
          <button type="button" class="link" onClick={() => app.openDialog("tours")}>
            More tours
          </button>
        )}
      </p>
      {compare && (
        <div class="tour-offers">
          <button type="button" onClick={() => openComparison({ sides: compare })}>
            <GitCompareArrows class="icon" /> Compare them
          </button>
        </div>
      )}
    </>
  );
}

/** The page's notice says why, and may offer a way on, such as a download. */
function Unshown({ at }: { at: number }) {
  const { app, tour } = useInspector();
  const notice = app.controller.notices.list.value.find(({ topic }) => topic === "opening");
  const retry = { label: "Try again", run: () => tour.goTo(at) };
  return (
    <>
      <p>{notice?.text ?? "This moment is not on show."}</p>
      <div class="tour-offers">
        {(notice?.actions?.length ? notice.actions : [retry]).map(({ label, run }) => (
          <button key={label} type="button" class="primary" onClick={run}>
            {label}
          </button>
        ))}
      </div>
    </>
  );
}

function Away({ following }: { following: Following }) {
  const { app, tour } = useInspector();
  const { tours } = app.controller;
  const isPlayed = tours.standing.value === "played";
  const advice = isPlayed ? "What you play is kept under Saves." : "Look around as you like.";
  // A lone caption often sets a task, which is done by leaving its moment.
  const caption = isCaption(following) && following.tour.moments[0]?.caption;
  const playOn = () => tours.playOn().then(app.makeWay);
  return (
    <>
      <p>{caption ? <Caption text={caption} /> : `You have left this moment. ${advice}`}</p>
      <div class="tour-offers">
        <button type="button" class="primary" onClick={() => tour.goTo(following.at)}>
          Return to it
        </button>
        {!isEmbed && !caption && (
          <button type="button" title="End the tour, and keep this game" onClick={playOn}>
            Play on from here
          </button>
        )}
      </div>
    </>
  );
}

/** A stranger's words must not be taken for the page's own. */
function Title({ following, isHere }: { following: Following; isHere: boolean }) {
  const { source, tour } = following;
  if ("name" in source) return <h2>{tour.title}</h2>;
  if (isCaption(following)) {
    const text = isHere ? "The link says:" : "Of the moment that you have left, the link says:";
    return <h2 class="muted">{text}</h2>;
  }
  const kind = "draft" in source ? "Preview" : "Shared tour";
  return (
    <h2 title={tour.title}>
      <span class="muted">{tour.title ? `${kind}:` : kind}</span> {tour.title}
    </h2>
  );
}

export function TourCard({ following }: { following: Following }) {
  const { app, tour } = useInspector();
  const { source, at } = following;
  const { moments } = following.tour;
  const [moment, isLast] = [moments[at], at === moments.length - 1];
  const standing = app.controller.tours.standing.value;
  const isHere = standing === "here";
  const elsewhere = standing === "unshown" ? <Unshown at={at} /> : <Away following={following} />;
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
  const closing = isCaption(following) ? "Close the caption" : "Leave the tour";
  const offersMore = isLast && "name" in source && !isEmbed;
  const onwards = isLast && !isEmbed ? leave : () => tour.goTo(isLast ? 0 : at + 1);
  return (
    <section class="tour" aria-label="Tour">
      <div class="tour-head">
        <Title following={following} isHere={isHere} />
        {!isEmbed && <Tool label="Edit this tour" icon={Pencil} onClick={() => tour.edit()} />}
        {moments.length > 1 && (
          <div class="tour-steps">
            <span class="muted">
              {at + 1} of {moments.length}
            </span>
            <button
              type="button"
              aria-label="Previous"
              disabled={at === 0}
              onClick={once(() => tour.goTo(at - 1))}
            >
              <ChevronLeft class="icon" />
            </button>
            <button
              ref={next}
              type="button"
              class={isHere ? "primary" : ""}
              onClick={once(onwards)}
            >
              {!isLast ? "Next" : isEmbed ? "Again" : "Finish"}
            </button>
          </div>
        )}
        {!isEmbed && <Tool label={closing} icon={X} onClick={leave} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div ref={text} class="tour-text" aria-live="polite" tabIndex={0}>
        {isHere && moment ? <Words moment={moment} offersMore={offersMore} /> : elsewhere}
      </div>
    </section>
  );
}
