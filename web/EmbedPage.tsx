/** The page in another site's frame: what its link is about, and a link to the full page. */
import { useComputed, useSignal } from "@preact/signals";
import { ExternalLink } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { ComparisonHost } from "./app/ComparisonHost";
import { useSaves } from "./app/saves";
import { ignoreStrayClicks } from "./double-clicks";
import { withoutEmbed } from "./embed";
import { useController } from "./game/context";
import { MAX_LINK_LENGTH } from "./game/links";
import { addressOf } from "./game/tour-links";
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
  const link = useLink();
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

/** An embed stores nothing, so the link to the full page takes along the game or the moment. */
function useLink(): string {
  const [controller, { games }] = [useController(), useSaves()];
  const played = useSignal("");
  useLayoutEffect(() => {
    let timer: number | undefined;
    async function relink(): Promise<void> {
      const { fragment } = await controller.python.saves.share();
      const href = hrefOf({ query: {}, fragment });
      if (href.length <= MAX_LINK_LENGTH && isPlayed()) played.value = href;
    }
    function isPlayed(): boolean {
      const game = games.open.peek();
      return game !== null && games.unsaved.has(game);
    }
    return controller.on("paper", () => {
      clearTimeout(timer);
      // If the game cannot be shared now, the last link stands.
      if (isPlayed()) timer = window.setTimeout(() => relink().catch(() => {}), RELINK_AFTER_MS);
      else played.value = "";
    });
  }, []);
  const following = controller.tours.following.value;
  if (played.value) return played.value;
  return following
    ? hrefOf(addressOf(following.source, following.at))
    : withoutEmbed(location.href);
}

function hrefOf({ query, fragment }: ReturnType<typeof addressOf>): string {
  const url = new URL(location.pathname, location.href);
  url.search = new URLSearchParams(query).toString();
  url.hash = fragment;
  return url.href;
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
