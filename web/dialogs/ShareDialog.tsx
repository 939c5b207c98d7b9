import { useSignal } from "@preact/signals";
import { Check, Copy, Download, Link, Share2 } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { type Bytes, fromBase64 } from "../bytes";
import { SAVE_SUFFIX, saveAs } from "../dom";
import { pageUrl, savesApi } from "../game/address";
import { engine } from "../game/engine";
import { enqueue } from "../game/queue";
import { storeSave } from "../game/short-links";
import { game, messageOf, running } from "../game/state";
import { showing } from "../side/panels";
import { Dialog } from "./Dialog";
import { MAX_QR_BYTES, QrCode } from "./QrCode";

interface Moment {
  readonly link: URL;
  readonly save: Bytes;
  /** The user's own files, which travel in it. */
  readonly files: readonly string[];
}

async function thisMoment(): Promise<Moment> {
  const shared = await engine.call<{ fragment: string; save: string; files: string[] }>(
    "game.share",
  );
  const link = pageUrl();
  link.hash = shared.fragment;
  const slot = showing.value;
  const exhibit = (await slot?.mounted?.catch(() => null))?.exhibit?.();
  if (slot && exhibit) link.searchParams.set(slot.name, exhibit);
  return { link, save: fromBase64(shared.save), files: shared.files };
}

export function ShareDialog() {
  const moment = useSignal<Moment | null>(null);
  const trouble = useSignal("");
  const complain = (error: unknown) => {
    trouble.value = messageOf(error);
  };
  useEffect(() => {
    // After any lines typed ahead; but a turn that may never end is shared as it stands.
    (running.value ? thisMoment() : enqueue(thisMoment)).then((made) => {
      moment.value = made;
    }, complain);
  }, []);
  return (
    <Dialog title="Share this moment">
      {moment.value && <Links moment={moment.value} complain={complain} />}
      {trouble.value ? (
        <p class="error" role="alert">
          {trouble}
        </p>
      ) : (
        !moment.value && <p>Loading…</p>
      )}
    </Dialog>
  );
}

function Links({ moment, complain }: { moment: Moment; complain: (error: unknown) => void }) {
  const { link, save, files } = moment;
  const short = useSignal("");
  const best = short.value || link.href;

  async function shorten(): Promise<void> {
    const url = await storeSave(save);
    url.search = link.search;
    short.value = url.href;
    complain("");
  }

  return (
    <>
      <p>Whoever opens it sees the story so far, can rewind it, and plays on in a copy.</p>
      {link.search && <p>It also opens the {showing.value?.title} as you have set it.</p>}
      {files.length > 0 && (
        <p>
          It carries these files: <strong>{files.join(", ")}</strong>.
        </p>
      )}
      <LinkField
        label="Link"
        url={link.href}
        detail="It holds the whole game, and no server keeps it."
      />
      {short.value && (
        <LinkField
          label="Short link"
          url={short.value}
          detail="This site’s server keeps the game for it."
        />
      )}
      {best.length <= MAX_QR_BYTES ? (
        <QrCode text={best} />
      ) : (
        <p class="muted">
          This link is too long for a QR code{savesApi && "; a short link has one"}.
        </p>
      )}
      <div class="dialog-foot">
        {savesApi && !short.value && (
          <button type="button" onClick={() => shorten().catch(complain)}>
            <Link class="icon" /> Make a short link
          </button>
        )}
        <button type="button" onClick={() => saveAs(game.value?.program.name + SAVE_SUFFIX, save)}>
          <Download class="icon" /> Save as a file
        </button>
        {"share" in navigator && (
          <button type="button" onClick={() => navigator.share({ url: best }).catch(() => {})}>
            <Share2 class="icon" /> Send…
          </button>
        )}
      </div>
    </>
  );
}

function LinkField({ label, url, detail }: { label: string; url: string; detail: string }) {
  const field = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const copied = useSignal(false);
  useEffect(() => button.current?.focus({ preventScroll: true }), []);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(url);
      copied.value = true;
    } catch {
      // Insecure origins and frames have no clipboard of this kind.
      field.current?.select();
      copied.value = document.execCommand("copy");
    }
  }

  const Icon = copied.value ? Check : Copy;
  return (
    <div>
      <strong>{label}</strong> <small class="muted">{detail}</small>
      <div class="link-row">
        <input
          ref={field}
          aria-label={label}
          readOnly
          value={url}
          onFocus={() => field.current?.select()}
        />
        <button ref={button} type="button" class="primary" onClick={copy}>
          <Icon class="icon" /> {copied.value ? "Copied" : "Copy"}
        </button>
      </div>
    </div>
  );
}
