/** To be deleted: use `Screen`. */
import type { PanelSlot } from "../app/screen";
import { screen } from "../game/engine";

const old = (slot: PanelSlot) => ({ ...slot.entry, mounted: slot.mounting });
export type Slot = ReturnType<typeof old>;
export const slots = screen.slots.map(old);
export const showing = {
  get value() {
    return screen.shown.value && old(screen.shown.value);
  },
};
