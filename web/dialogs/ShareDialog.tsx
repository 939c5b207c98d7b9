import { type Signal, useSignal } from "@preact/signals";
import { Download, Link, Share2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { CopyField } from "../app/CopyField";
import { EmbedCode, LOOPBACK } from "../app/EmbedCode";
import { useSaves } from "../app/saves";
import { useScreen } from "../app/screen";
import { SAVE_SUFFIX, saveAs } from "../dom";
import { once } from "../double-clicks";
import { messageOf } from "../errors";
import { useController } from "../game/context";
import { MAX_LINK_LENGTH } from "../game/links";
import { savesApi, storeSave } from "../game/short-links";
import { Dialog, Fold } from "./Dialog";
import { MAX_QR_BYTES, QrCode } from "./QrCode";
import { type Sharing, type View, whatToShare } from "./sharing";

export function ShareDialog() {
  const [controller, screen, saves] = [useController(), useScreen(), useSaves()];
  const sharing = useSignal<Sharing | null>(null);
  const error = useSignal("");
  const showError = (cause: unknown) => {
    error.value = messageOf(cause);
  };
  useEffect(() => {
    whatToShare(controller, screen, saves).then((made) => {
      sharing.value = made;
    }, showError);
  }, []);

  return (
    <Dialog title={sharing.value?.isTour ? "Share this tour" : "Share this moment"}>
      {sharing.value && <Contents sharing={sharing.value} />}
      {sharing.value && <Links sharing={sharing.value} showError={showError} />}
      {error.value ? (
        <p class="error" role="alert">
          {error}
        </p>
      ) : (
        !sharing.value && <p>Loading…</p>
      )}
    </Dialog>
  );
}

function Contents({ sharing: { title, detail, files } }: { sharing: Sharing }) {
  return (
    <>
      <p>
        Whoever opens the link gets <strong>{title}</strong> {detail}
      </p>
      {files.length > 0 && (
        <p>
          It carries these files: <strong>{files.join(", ")}</strong>.
        </p>
      )}
    </>
  );
}

function Links({ sharing, showError }: { sharing: Sharing; showError: (error: unknown) => void }) {
  const { page, fragment, save, name, isTour, views } = sharing;
  const { transcript } = useScreen();
  const program = useController().game.peek()?.program;
  const what = isTour ? "tour" : "game";
  const view = useSignal(views[0]);
  const short = useSignal<URL | null>(null);
  const url = new URL(short.value ?? page);
  url.search = view.value.search;
  if (!short.value) url.hash = fragment;
  const link = url.href.length <= MAX_LINK_LENGTH ? url.href : "";
  const keeper = short.value
    ? `This site’s server keeps the ${what} for it.`
    : `It holds the whole ${what}, and no server keeps it.`;
  const reach = LOOPBACK.test(url.hostname) ? " Its address works on this computer alone." : "";

  async function shorten(): Promise<void> {
    short.value = await storeSave(save);
    showError("");
  }

  return (
    <>
      {views.length > 1 && <Views views={views} chosen={view} />}
      {link ? (
        <CopyField
          label={short.value ? "Short link" : "Link"}
          text={link}
          detail={(fragment && keeper) + reach}
        />
      ) : (
        <p>
          At {(save.length / 2 ** 20).toFixed(1)} MB, this {what} is too large for a link that
          browsers will open. Save it as a file, which opens when it is dropped on the page.
        </p>
      )}
      <div class="buttons">
        {link && "share" in navigator && (
          <button
            type="button"
            onClick={once(() => navigator.share({ url: link }).catch(() => {}))}
          >
            <Share2 class="icon" /> Send…
          </button>
        )}
        {fragment && savesApi && !short.value && (
          <button type="button" onClick={once(() => shorten().catch(showError))}>
            <Link class="icon" /> Make a short link
          </button>
        )}
      </div>
      {link.length > MAX_QR_BYTES ? (
        <p class="muted">
          This link is too long for a QR code{savesApi && "; a short link has one"}.
        </p>
      ) : (
        link && <QrCode text={link} />
      )}
      <Fold label="Embed or download" open={!link}>
        {link && <EmbedCode link={link} poster={view.value.poster} />}
        <div class="buttons">
          {fragment && (
            <button type="button" onClick={once(() => saveAs(name + SAVE_SUFFIX, save))}>
              <Download class="icon" /> Save as a file
            </button>
          )}
          {program && (
            <button
              type="button"
              onClick={once(() =>
                saveAs(`${program.name}-transcript.txt`, transcript.text(program)),
              )}
            >
              <Download class="icon" /> Download transcript
            </button>
          )}
        </div>
      </Fold>
    </>
  );
}

/** With a panel open, there is a choice between it and the game alone. */
function Views({ views, chosen }: { views: readonly View[]; chosen: Signal<View> }) {
  return (
    <div class="choices" role="radiogroup" aria-label="It opens">
      <span class="muted">It opens</span>
      {views.map((view) => (
        <label key={view.label}>
          <input
            type="radio"
            name="view"
            checked={view === chosen.value}
            onChange={() => {
              chosen.value = view;
            }}
          />
          {view.label}
        </label>
      ))}
    </div>
  );
}
