/** The panels, in the order of their buttons. */
import { Binary, DraftingCompass, Lightbulb, Map as MapIcon } from "lucide-preact";
import type { PanelEntry } from "./app/screen";

export const PANELS: readonly PanelEntry[] = [
  { name: "guide", title: "Guide", Icon: Lightbulb, load: () => import("./guide") },
  { name: "map", title: "Map", Icon: MapIcon, load: () => import("./map") },
  { name: "inspector", title: "Inspector", Icon: Binary, load: () => import("./inspector") },
  {
    name: "worlds",
    title: "World",
    Icon: DraftingCompass,
    load: () => import("./worlds"),
    isEditor: true,
  },
];
