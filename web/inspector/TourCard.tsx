/** The step of the tour that is being shown. */
import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useInspector } from "./context";
import { focusStep } from "./focus";
import { Tool } from "./Tool";

export function TourCard() {
  const { state, tour } = useInspector();
  const next = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => next.current?.focus(), []);
  if (!tour.current.value) return null;
  const { steps, at } = tour.current.value;
  const { title = "", text = "" } = steps[at] ?? {};
  const isLast = at === steps.length - 1;
  const message = state.message.value;
  const endTour = () => {
    tour.end();
    requestAnimationFrame(focusStep);
  };
  return (
    <section class="tour" aria-label="Tour">
      <div class="tour-text" aria-live="polite">
        <h2>{title}</h2>
        <p>
          {text
            .split("`")
            .map((part, index) => (index % 2 ? <code translate={false}>{part}</code> : part))}
        </p>
        {message?.isError && <p class="error">{message.text}</p>}
      </div>
      <div class="tour-buttons">
        <span class="muted">
          {at + 1} of {steps.length}
        </span>
        <Tool label="Leave the tour" icon={X} onClick={endTour} />
        <button type="button" disabled={at === 0} onClick={() => tour.show(steps, at - 1)}>
          Previous
        </button>
        <button
          ref={next}
          type="button"
          class="primary"
          onClick={() => (isLast ? endTour() : tour.show(steps, at + 1))}
        >
          {isLast ? "Finish" : "Next"}
        </button>
      </div>
    </section>
  );
}
