/** The page in another site's frame: what its link is about, and a link to the full page. */
import { useComputed, useSignal } from "@preact/signals";
import { ExternalLink } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { ComparisonHost } from "./app/ComparisonHost";
import { ignoreStrayClicks } from "./double-clicks";
import { withoutEmbed } from "./embed";
import { useController } from "./game/context";
import { MAX_LINK_LENGTH } from "./game/links";
import { Poster, subjectOf, UntouchedPoster } from "./Poster";
import { Side } from "./side/Side";
import { Teletype } from "./teletype/Teletype";

/** Lines that are typed in a row change the link once. */
const RELINK_AFTER_MS = 200;

export function UntouchedPage({ start }: { start(): void }) {
  useLayoutEffect(ignoreStrayClicks, []);
  return (
    <div class="page embed">
      <UntouchedPoster start={start} />
      <Foot link={withoutEmbed(location.href)} />
    </div>
  );
}

export function EmbedPage() {
  const { game, loading } = useController();
  const subject = subjectOf(location.href);
  const hasGame = useComputed(() => game.value !== null);
  const link = useLink(subject === "game");
  return (
    <div class="page embed" data-subject={subject}>
      {/* A game shows its paper at once, so that lines can be typed while Python loads. */}
      {subject !== "game" && !hasGame.value && (
        <Poster>
          {loading.value && (
            <label class="loading">
              {loading.value.text}…
              <progress value={loading.value.fraction} />
            </label>
          )}
        </Poster>
      )}
      <Teletype />
      <Side />
      <ComparisonHost load={() => import("./compare")} />
      <Foot link={link} />
    </div>
  );
}

/** An embed stores nothing, so the link to the full page takes along what was played in it. */
function useLink(followsGame: boolean): string {
  const controller = useController();
  const link = useSignal(withoutEmbed(location.href));
  useLayoutEffect(() => {
    if (!followsGame) return;
    let timer: number | undefined;
    async function relink(): Promise<void> {
      const { fragment } = await controller.python.saves.share();
      const { href } = new URL(`${location.pathname}#${fragment}`, location.href);
      if (href.length <= MAX_LINK_LENGTH) link.value = href;
    }
    return controller.on("paper", ({ isNewGame }) => {
      // As it was opened, and not as a new game that follows it.
      if (isNewGame && timer === undefined) return;
      clearTimeout(timer);
      // If the game cannot be shared now, the last link stands.
      timer = window.setTimeout(() => relink().catch(() => {}), RELINK_AFTER_MS);
    });
  }, []);
  return link.value;
}

function Foot({ link }: { link: string }) {
  return (
    <footer class="embed-foot">
      <a href={link} target="_blank" rel="noopener">
        Open in pyadvent <ExternalLink class="icon" />
      </a>
    </footer>
  );
}
