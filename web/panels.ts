/** The panels, in the order of their buttons. */
import { Binary, DraftingCompass, Lightbulb, Map as MapIcon } from "lucide-preact";
import type { PanelEntry } from "./app/screen";

export const PANELS: readonly PanelEntry[] = [
  { name: "inspector", title: "Inspector", Icon: Binary, load: () => import("./inspector") },
  { name: "map", title: "Map", Icon: MapIcon, load: () => import("./map") },
  { name: "guide", title: "Guide", Icon: Lightbulb, load: () => import("./guide") },
  {
    name: "worlds",
    title: "World",
    Icon: DraftingCompass,
    load: () => import("./worlds"),
    opensTall: true,
  },
];
