/** What the panel has of tours and captions: a card, and two buttons. */
import { Footprints } from "lucide-preact";
import { Caption, CaptionSwitch } from "./Caption";
import { useInspector } from "./context";
import { Tool } from "./Tool";
import { TourCard } from "./TourCard";

/** Between the panel's first rows and the source. */
export function Guide() {
  return useInspector().tour.current.value ? <TourCard /> : <Caption />;
}

/** Beside the slider of turns. */
export function MomentButton() {
  return useInspector().tour.current.value ? null : <CaptionSwitch />;
}

/** In the source's bar. */
export function TourButton() {
  const { state, tour } = useInspector();
  const hasTour = state.program.value?.hasTour;
  const label = hasTour ? "Tour of one command" : "Cave tour: leaves this program for the cave";
  return (
    <Tool label={label} icon={Footprints} onClick={() => tour.begin()}>
      {hasTour ? "Tour" : "Cave tour"}
    </Tool>
  );
}
