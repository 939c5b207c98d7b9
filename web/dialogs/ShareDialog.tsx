import { useSignal } from "@preact/signals";
import { Download, Link, Share2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { CopyField } from "../app/CopyField";
import { EmbedCode } from "../app/EmbedCode";
import { useSaves } from "../app/saves";
import { useScreen } from "../app/screen";
import { SAVE_SUFFIX, saveAs } from "../dom";
import { messageOf } from "../errors";
import { useController } from "../game/context";
import { MAX_LINK_LENGTH } from "../game/links";
import { savesApi, storeSave } from "../game/short-links";
import { Dialog } from "./Dialog";
import { MAX_QR_BYTES, QrCode } from "./QrCode";
import { type Sharing, whatToShare } from "./sharing";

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
        Whoever opens it gets <strong>{title}</strong> {detail}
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
  const { page, fragment, save, name, isTour } = sharing;
  const what = isTour ? "tour" : "game";
  const short = useSignal("");
  const whole = fragment ? `${page}#${fragment}` : page.href;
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
          detail={fragment && `It holds the whole ${what}, and no server keeps it.`}
        />
      ) : (
        <p>
          At {(save.length / 2 ** 20).toFixed(1)} MB, this {what} is too large for a link that
          browsers will open. Save it as a file, which opens when it is dropped on the page.
        </p>
      )}
      {short.value && (
        <CopyField
          label="Short link"
          text={short.value}
          detail={`This site’s server keeps the ${what} for it.`}
        />
      )}
      {best && <Embedding link={best} embeds={sharing.embeds} />}
      {best.length > MAX_QR_BYTES ? (
        <p class="muted">
          This link is too long for a QR code{savesApi && "; a short link has one"}.
        </p>
      ) : (
        best && <QrCode text={best} />
      )}
      <div class="dialog-foot" hidden={!fragment && !("share" in navigator)}>
        {fragment && savesApi && !short.value && (
          <button type="button" onClick={() => shorten().catch(showError)}>
            <Link class="icon" /> Make a short link
          </button>
        )}
        {fragment && (
          <button
            type="button"
            class={long ? "" : "primary"}
            onClick={() => saveAs(name + SAVE_SUFFIX, save)}
          >
            <Download class="icon" /> Save as a file
          </button>
        )}
        {best && "share" in navigator && (
          <button type="button" onClick={() => navigator.share({ url: best }).catch(() => {})}>
            <Share2 class="icon" /> Send…
          </button>
        )}
      </div>
    </>
  );
}

/** An embed shows one thing, so with a panel open there is a choice between it and the game. */
function Embedding({ link, embeds }: { link: string; embeds: Sharing["embeds"] }) {
  const chosen = useSignal(embeds[0]);
  const url = new URL(link);
  url.search = chosen.value.search;
  return (
    <div>
      <EmbedCode link={url.href} poster={chosen.value.poster} />
      {embeds.length > 1 && (
        <div class="choices" role="radiogroup" aria-label="The embed shows">
          <span class="muted">It shows</span>
          {embeds.map((embed) => (
            <label key={embed.label}>
              <input
                type="radio"
                name="embed"
                checked={embed === chosen.value}
                onChange={() => {
                  chosen.value = embed;
                }}
              />
              {embed.label}
            </label>
          ))}
        </div>
      )}
    </div>
  );
}
