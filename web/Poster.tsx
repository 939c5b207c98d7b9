/** What an embed shows before it has loaded Python: what it is about, from its address alone. */
import { signal } from "@preact/signals";
import { Play } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { comparisonIn } from "./app/comparison";
import { Caption } from "./Caption";
import { posterIn } from "./embed";
import { describeTour, isTourLink, momentIn } from "./game/tour-links";
import { unwrapped } from "./teletype/lines";

const SUBJECTS = {
  game: { about: "A FORTRAN program on a PDP-10, in your browser", verb: "Play" },
  inspector: {
    about: "A FORTRAN program, stopped so that you can look inside",
    verb: "Look inside",
  },
  map: { about: "The map of a game, as far as it was explored", verb: "Show the map" },
  tour: { about: "A guided tour through a running FORTRAN program", verb: "Start the tour" },
  compare: { about: "Two FORTRAN programs, side by side", verb: "Compare them" },
};

export type Subject = keyof typeof SUBJECTS;

export function subjectOf(address: string): Subject {
  const { searchParams: query, hash } = new URL(address);
  const named = ["compare", "tour", "inspector", "map"] as const;
  const { subject } = posterIn(address);
  const found = named.find((name) => name === subject) ?? named.find((name) => query.has(name));
  return found ?? (isTourLink(hash) ? "tour" : "game");
}

const poster = signal(posterIn(location.href));

/** An address that was written by hand carries no poster, but its link tells something. */
async function readPoster(address: string): Promise<void> {
  const carried = posterIn(address);
  const isTour = subjectOf(address) === "tour";
  poster.value = {
    ...carried,
    title: carried.title || (isTour ? "A tour" : programsIn(address)),
  };
  const tour = isTour && !carried.title && (await describeTour(address).catch(() => null));
  if (!tour) return;
  const isAtStart = momentIn(new URL(address).searchParams) === 0;
  const caption = carried.caption || (isAtStart ? tour.caption : "");
  poster.value = { ...carried, title: tour.title || "A tour", caption };
}

function programsIn(address: string): string {
  const { searchParams, hash } = new URL(address);
  const isLink = hash !== "" || searchParams.has("save");
  const program = searchParams.get("program")?.toLowerCase() ?? "cave";
  const names = comparisonIn(address)?.sides ?? (isLink ? [] : [program]);
  const titles = new Map(PROGRAM_TITLES);
  return names.flatMap((name) => titles.get(name) ?? []).join(" and ") || "A shared game";
}

/** `children` stand at its foot. */
export function Poster(props: { children: ComponentChildren; onClick?: () => void }) {
  const subject = subjectOf(location.href);
  const { title, caption, text } = poster.value;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: it has a button, and any letter starts it too
    <section class="poster" aria-labelledby="poster-title" onClick={props.onClick}>
      <h1 id="poster-title">{title}</h1>
      <p class="about">{SUBJECTS[subject].about}</p>
      {caption && (
        <p class="caption">
          <Caption text={caption} />
        </p>
      )}
      {text && <pre translate={subject === "game"}>{unwrapped(text)}</pre>}
      <div class="poster-foot">{props.children}</div>
    </section>
  );
}

/** A click or a typed letter starts it. A finger that only scrolls past does not, nor does Tab. */
export function UntouchedPoster({ start }: { start(): void }) {
  useLayoutEffect(() => {
    void readPoster(location.href);
    const onKeyDown = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
      if (!ctrlKey && !metaKey && !altKey && /^\S$/u.test(key)) start();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  return (
    <Poster onClick={start}>
      <button type="button" class="primary">
        <Play class="icon" /> {SUBJECTS[subjectOf(location.href)].verb}
      </button>
    </Poster>
  );
}
