/** Which panels there are, which is showing, and who listens to what. */
import { computed, signal } from "@preact/signals";
import { Binary, DraftingCompass, Map as MapIcon } from "lucide-preact";
import type { Events, Mount, Panel } from "../panel";
import { changeSettings, settings } from "../settings";

export const wideScreen = matchMedia("(width >= 62rem)");

export class Slot {
  readonly events = new EventTarget();
  readonly host = document.createElement("div");
  readonly wantsLines = signal(false);
  mounted: Promise<Panel> | null = null;

  constructor(
    readonly name: string,
    readonly title: string,
    readonly Icon: typeof Binary,
    readonly load: () => Promise<{ mount: Mount }>,
    /** An editor needs the room on a phone, and not the paper. */
    readonly sheet = { opensRaised: false },
  ) {
    this.host.className = "panel-host";
  }

  tell<Name extends keyof Events>(name: Name, detail: Events[Name]): void {
    this.events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

export const slots = [
  new Slot("inspector", "Inspector", Binary, () => import("../inspector")),
  new Slot("map", "Map", MapIcon, () => import("../map")),
  new Slot("worlds", "World", DraftingCompass, () => import("../worlds"), { opensRaised: true }),
];

export const slotNamed = (name: string | null) => slots.find((slot) => slot.name === name) ?? null;

/** A sheet would cover the game, so a narrow screen always opens without one. */
export const showing = signal(wideScreen.matches ? slotNamed(settings.value.panel) : null);

export const askingAboutLines = computed(() => showing.value?.wantsLines.value ?? false);

export function show(slot: Slot | null): void {
  const before = showing.value;
  if (slot === before) return;
  showing.value = slot;
  if (wideScreen.matches) changeSettings({ panel: slot?.name ?? null });
  before?.tell("visible", false);
  // Once it has been drawn, and so has a size.
  requestAnimationFrame(() => showing.value === slot && slot?.tell("visible", true));
}

export function tellPanels<Name extends "change" | "printed">(
  name: Name,
  event: Events[Name],
): void {
  for (const slot of slots) if (name === "change" || slot === showing.value) slot.tell(name, event);
}
