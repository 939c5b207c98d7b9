/** A line of text for the user to copy: a link, or the code for an embed. */
import { useSignal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  readonly label: string;
  readonly text: string;
  readonly detail: string;
  /** Names the button of a lesser field, which leaves the focus to the main one. */
  readonly button?: string;
}

export function CopyField({ label, text, detail, button: lesser }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const copied = useSignal("");
  useEffect(() => {
    if (!lesser) button.current?.focus({ preventScroll: true });
  }, []);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Insecure origins and frames have no clipboard of this kind.
      field.current?.select();
      if (!document.execCommand("copy")) return;
    }
    copied.value = text;
  }

  const isCopied = copied.value === text;
  const Icon = isCopied ? Check : Copy;
  return (
    <div>
      <strong>{label}</strong> <small class="muted">{detail}</small>
      <div class="link-row">
        <input
          ref={field}
          aria-label={label}
          readOnly
          value={text}
          onFocus={() => field.current?.select()}
        />
        <button ref={button} type="button" class={lesser ? "" : "primary"} onClick={copy}>
          <Icon class="icon" /> {isCopied ? "Copied" : (lesser ?? "Copy")}
        </button>
      </div>
    </div>
  );
}
