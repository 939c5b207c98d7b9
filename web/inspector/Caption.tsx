/** A question or a remark that a link carries, to say what its moment is meant to show. */
import { MessageSquareText, Share2, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusStep } from "./Controls";
import { app } from "./python";
import { captioning, view } from "./state";
import { Tool } from "./Tool";
import { adjust } from "./words";

/** As `MAX_CAPTION` in `exhibits.py`. */
const LONGEST = 500;

const setCaption = (text: string) => adjust("set_caption", { text });

async function remove(): Promise<void> {
  focusStep();
  await setCaption("");
  captioning.value = false;
}

function Writing() {
  const field = useRef<HTMLTextAreaElement>(null);
  const caption = view.value?.caption ?? "";
  // While it is being typed, the field is ahead of Python.
  useLayoutEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = caption;
  }, [caption]);
  useLayoutEffect(() => field.current?.focus(), []);
  const share = () => setCaption(field.current?.value ?? "").then(app.share);
  return (
    <section class="link-caption">
      <textarea
        ref={field}
        aria-label="Caption"
        placeholder="A question or a remark. Links carry it, with this statement, word, tab and stops."
        rows={2}
        maxLength={LONGEST}
        onInput={({ currentTarget }) => setCaption(currentTarget.value)}
      />
      <Tool label="Share this exhibit" icon={Share2} class="primary" onClick={share}>
        Share
      </Tool>
      <Tool label="Remove the caption" icon={X} onClick={remove} />
    </section>
  );
}

/** It may be a stranger's, so it says whose words these are. */
export function Caption() {
  if (captioning.value) return <Writing />;
  if (!view.value?.caption) return null;
  return (
    <section class="link-caption" aria-label="Caption">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <p tabIndex={0}>
        <b>The link says:</b> {view.value.caption}
      </p>
      <Tool label="Remove the caption" icon={X} onClick={remove} />
    </section>
  );
}

export function CaptionSwitch() {
  const toggle = () => {
    captioning.value = !captioning.value;
  };
  return (
    <Tool
      label="Write a caption for a link"
      icon={MessageSquareText}
      pressed={captioning.value}
      onClick={toggle}
    />
  );
}
