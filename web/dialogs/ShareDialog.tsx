import { useSignal } from "@preact/signals";
import { Download, Link, Share2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { CopyField } from "../app/CopyField";
import { useSaves } from "../app/saves";
import { useScreen } from "../app/screen";
import { SAVE_SUFFIX, saveAs } from "../dom";
import { messageOf } from "../errors";
import { useController } from "../game/context";
import { MAX_LINK_LENGTH } from "../game/links";
import { savesApi, storeSave } from "../game/short-links";
import type { Shared } from "../protocol/saves";
import { Dialog } from "./Dialog";
import { MAX_QR_BYTES, QrCode } from "./QrCode";

interface Moment extends Shared {
  /** The page's address with the exhibit, if any, and without the game. */
  readonly page: URL;
  /** The panel whose exhibit that is. */
  readonly panelTitle: string | undefined;
  readonly name: string;
  readonly title: string;
  readonly turn: number;
}

export function ShareDialog() {
  const [controller, screen, { games, tab }] = [useController(), useScreen(), useSaves()];
  const moment = useSignal<Moment | null>(null);
  const error = useSignal("");
  const showError = (cause: unknown) => {
    error.value = messageOf(cause);
  };

  async function thisMoment(): Promise<Moment> {
    const panel = await screen.shownPanel();
    await panel?.beforeShare?.();
    // After any lines typed ahead; but a turn that may never end is shared as it stands.
    if (!controller.busy.peek()) await controller.run(async () => {});
    const shared = await controller.python.saves.share();
    const [exhibit, entry] = [panel?.exhibit?.(), screen.shown.peek()?.entry];
    const page = tab.pageUrl;
    if (entry && exhibit) page.searchParams.set(entry.name, exhibit);
    const game = controller.game.peek();
    const title = game?.program.title ?? "";
    return {
      ...shared,
      page,
      panelTitle: exhibit ? entry?.title : undefined,
      name: games.open.peek()?.label ?? title,
      title,
      turn: game?.turn ?? 0,
    };
  }
  useEffect(() => {
    thisMoment().then((made) => {
      moment.value = made;
    }, showError);
  }, []);

  return (
    <Dialog title="Share this moment">
      {moment.value && <Contents moment={moment.value} />}
      {moment.value && <Links moment={moment.value} showError={showError} />}
      {error.value ? (
        <p class="error" role="alert" ref={(shown) => shown?.scrollIntoView({ block: "nearest" })}>
          {error}
        </p>
      ) : (
        !moment.value && <p>Loading…</p>
      )}
    </Dialog>
  );
}

function Contents({ moment: { title, turn, panelTitle, files } }: { moment: Moment }) {
  return (
    <>
      <p>
        Whoever opens it gets <strong>{title}</strong>{" "}
        {turn === 0
          ? "from its beginning."
          : `up to turn ${turn}, can rewind it, and plays on in a copy.`}
        {panelTitle && ` It also opens the ${panelTitle} as you have set it.`}
      </p>
      {files.length > 0 && (
        <p>
          It carries these files: <strong>{files.join(", ")}</strong>.
        </p>
      )}
    </>
  );
}

function Links({ moment, showError }: { moment: Moment; showError: (error: unknown) => void }) {
  const { page, fragment, save, name } = moment;
  const short = useSignal("");
  const whole = `${page}#${fragment}`;
  const long = whole.length <= MAX_LINK_LENGTH ? whole : "";
  const best = short.value || long;

  async function shorten(): Promise<void> {
    const url = await storeSave(save);
    url.search = page.search;
    short.value = url.href;
    showError("");
  }

  return (
    <>
      {long ? (
        <CopyField
          label="Link"
          text={long}
          detail="It holds the whole game, and no server keeps it."
        />
      ) : (
        <p>
          At {(save.length / 2 ** 20).toFixed(1)} MB, this game is too large for a link that
          browsers will open. Save it as a file, which opens when it is dropped on the page.
        </p>
      )}
      {short.value && (
        <CopyField
          label="Short link"
          text={short.value}
          detail="This site’s server keeps the game for it."
        />
      )}
      {best.length > MAX_QR_BYTES ? (
        <p class="muted">
          This link is too long for a QR code{savesApi && "; a short link has one"}.
        </p>
      ) : (
        best && <QrCode text={best} />
      )}
      <div class="dialog-foot">
        {savesApi && !short.value && (
          <button type="button" onClick={() => shorten().catch(showError)}>
            <Link class="icon" /> Make a short link
          </button>
        )}
        <button
          type="button"
          class={long ? "" : "primary"}
          onClick={() => saveAs(name + SAVE_SUFFIX, save)}
        >
          <Download class="icon" /> Save as a file
        </button>
        {best && "share" in navigator && (
          <button type="button" onClick={() => navigator.share({ url: best }).catch(() => {})}>
            <Share2 class="icon" /> Send…
          </button>
        )}
      </div>
    </>
  );
}
