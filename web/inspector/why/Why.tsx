/** The Why button, and the reasons in the lower pane. */
import { CircleHelp } from "lucide-preact";
import { useInspector } from "../context";
import { Tool } from "../Tool";

export function WhyButton() {
  const { layout } = useInspector().state;
  const open = layout.lower.value === "why";
  return (
    <Tool
      label="Why"
      icon={CircleHelp}
      class="main"
      expanded={open}
      onClick={() => (open ? layout.shut("why") : layout.show("why"))}
    >
      Why
    </Tool>
  );
}

export function WhyPane() {
  return (
    <section class="why" aria-label="Why">
      <p class="muted">Click any printed line to see what printed it.</p>
    </section>
  );
}
