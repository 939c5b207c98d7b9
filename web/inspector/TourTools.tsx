/** What the panel has of tours: a card, and a button. */
import { Footprints } from "lucide-preact";
import { useInspector } from "./context";
import { Tool } from "./Tool";
import { TourCard } from "./TourCard";
import { TourEditor } from "./TourEditor";

/** Between the panel's first rows and the source. */
export function Guide() {
  const { following, maker } = useInspector().app.controller.tours;
  if (maker.making.value) return <TourEditor making={maker.making.value} />;
  return following.value && <TourCard following={following.value} />;
}

/** In the source's bar. */
export function TourButton() {
  const { app } = useInspector();
  return (
    <Tool label="Tours" icon={Footprints} onClick={() => app.openDialog("tours")}>
      Tours
    </Tool>
  );
}
