/** A question or a remark that a link carries, to say what its moment is meant to show. */
import { MessageSquareText, Share2, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useInspector } from "./context";
import { focusStep } from "./focus";
import { Tool } from "./Tool";

/** As `MAX_CAPTION` in `exhibits.py`. */
const MAX_CAPTION = 500;

function RemoveCaption() {
  const { state, setup } = useInspector();
  async function remove() {
    focusStep();
    await setup.setCaption("");
    state.editingCaption.value = false;
  }
  return <Tool label="Remove the caption" icon={X} onClick={remove} />;
}

function CaptionField() {
  const { app, state, setup } = useInspector();
  const field = useRef<HTMLTextAreaElement>(null);
  const caption = state.view.value?.caption ?? "";
  // While it has the focus, the field's text is newer than Python's.
  useLayoutEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = caption;
  }, [caption]);
  useLayoutEffect(() => field.current?.focus(), []);
  const share = () => setup.setCaption(field.current?.value ?? "").then(app.share);
  return (
    <section class="link-caption">
      <textarea
        ref={field}
        aria-label="Caption"
        placeholder="A question or a remark. Links carry it, with this statement, word, tab and stops."
        rows={2}
        maxLength={MAX_CAPTION}
        onInput={({ currentTarget }) => setup.setCaption(currentTarget.value)}
      />
      <Tool label="Share this exhibit" icon={Share2} class="primary" onClick={share}>
        Share
      </Tool>
      <RemoveCaption />
    </section>
  );
}

/** A caption may come from a stranger, so it is labelled as the link's. */
export function Caption() {
  const { editingCaption, view } = useInspector().state;
  if (editingCaption.value) return <CaptionField />;
  if (!view.value?.caption) return null;
  return (
    <section class="link-caption" aria-label="Caption">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <p tabIndex={0}>
        <b>The link says:</b> {view.value.caption}
      </p>
      <RemoveCaption />
    </section>
  );
}

export function CaptionSwitch() {
  const { editingCaption } = useInspector().state;
  const toggle = () => {
    editingCaption.value = !editingCaption.value;
  };
  return (
    <Tool
      label="Write a caption for a link"
      icon={MessageSquareText}
      pressed={editingCaption.value}
      onClick={toggle}
    />
  );
}
