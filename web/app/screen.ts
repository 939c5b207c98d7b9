/** What is open on the screen, apart from the game: a dialog, a panel, the map, the Rewind slider. */
import { batch, computed, signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { element, readyToType } from "../dom";
import { isEmbed } from "../embed";
import { isNotDownloaded } from "../errors";
import type { Controller } from "../game/controller";
import type { Debugger } from "../game/work";
import { changeSettings, settings } from "../settings";
import { hadStops } from "../stored-stops";
import type {
  App,
  DialogName,
  MapView,
  Mount,
  Panel,
  PanelEvents,
  PanelName,
  PrintedLine,
} from "./panel";
import { Transcript } from "./transcript";

export type { DialogName, PanelName };

export interface PanelEntry {
  readonly name: PanelName;
  readonly title: string;
  readonly Icon: LucideIcon;
  load(): Promise<{ mount: Mount }>;
  /** On a phone, an editor is in the menu, and its sheet opens over the paper. */
  readonly isEditor?: boolean;
}

type Listeners = { [Name in keyof PanelEvents]: ((event: PanelEvents[Name]) => void)[] };

/** A panel's place on the page, which is there before the panel has loaded. */
export class PanelSlot {
  readonly host = element("div", "panel-host");
  /** Null until it has been mounted. */
  readonly panel = signal<Panel | null>(null);
  readonly listeners: Listeners = { printed: [], visible: [] };
  mounting: Promise<Panel> | null = null;

  constructor(readonly entry: PanelEntry) {}

  emit<Name extends keyof PanelEvents>(name: Name, event: PanelEvents[Name]): void {
    for (const listener of this.listeners[name]) listener(event);
  }
}

const wideScreen = matchMedia("(width >= 62rem)");

function rememberedPanels(): string[] {
  return String(settings.peek().panel).split(" ");
}

export class Screen {
  readonly dialog = signal<DialogName | null>(null);
  /** The Rewind slider is open. */
  readonly rewinding = signal(false);
  /** The last reply is still being printed, at period speed. */
  readonly printing = signal(false);
  /** The player is getting nowhere, and the guide has hints for this game. */
  readonly offersGuide = signal(false);
  /** The panel at the side is a sheet, which takes the place of the pad. */
  readonly isNarrow = signal(!wideScreen.matches);
  readonly transcript = new Transcript();
  readonly slots: readonly PanelSlot[];
  /** One panel is open at a time, but for the map, which can be open with it. */
  private readonly mainName = signal<PanelName | null>(null);
  /** Spoilers end when the map is closed, and are never remembered. */
  readonly mapView = signal<MapView>("hidden");
  private readonly mapOpen = computed(() => this.mapView.value !== "hidden");
  /** The slots that are showing, with the map last. */
  readonly showing = computed(() => {
    const names = [this.mainName.value, this.mapOpen.value ? "map" : null];
    return names.flatMap((name) => this.slotNamed(name) ?? []);
  });
  /** The slot at the side, or in the sheet: the map's only if it is alone. */
  readonly shown = computed(() => this.showing.value[0] ?? null);
  /** The inspector is showing, so a printed line can be picked at no surprise. */
  readonly picksLines = computed(() => this.isShown("inspector"));
  /** The line that the paper marks, as the one that is being explained. */
  readonly markedLine = signal<PrintedLine | null>(null);
  /** Breakpoints last through a reload, so the next turn loads the inspector, shown or not. */
  private mustLoadDebugger = hadStops;

  /** The controller is made later, as it needs this screen's `debugger`. */
  constructor(
    entries: readonly PanelEntry[],
    private readonly controller: () => Controller,
  ) {
    this.slots = entries.map((entry) => new PanelSlot(entry));
    wideScreen.addEventListener("change", () => {
      this.isNarrow.value = !wideScreen.matches;
    });
    // A sheet would cover the game, so a narrow screen always opens without one.
    if (isEmbed || !wideScreen.matches) return;
    for (const name of rememberedPanels()) this.open(this.slotNamed(name));
  }

  readonly debugger: Debugger = {
    wantsTurns: () => {
      const inspector = this.slotNamed("inspector")?.panel.peek();
      return inspector ? Boolean(inspector.debugger?.wantsTurns()) : this.mustLoadDebugger;
    },
    runTurn: async (work) => {
      this.mustLoadDebugger = false; // if it cannot be loaded, later turns run without it
      await (await this.load("inspector")).debugger?.runTurn(work);
    },
  };

  openDialog(name: DialogName): void {
    this.dialog.value = name;
  }

  closeDialog(): void {
    this.dialog.value = null;
  }

  isShown(name: PanelName): boolean {
    return this.showing.value.some(({ entry }) => entry.name === name);
  }

  /** What a panel's button does. */
  toggle(name: PanelName): void {
    if (this.isShown(name)) this.hide(name);
    else this.show(name);
  }

  /** Shows a panel or, given null, hides them all. */
  show(name: PanelName | null): void {
    this.arrange(() => {
      if (name && !wideScreen.matches && !this.isShown(name)) this.makeRoomFor(name);
      if (name) return this.open(this.slotNamed(name));
      this.mainName.value = null;
      this.mapView.value = "hidden";
    });
    this.remember(name);
  }

  hide(name: PanelName): void {
    this.arrange(() => {
      if (name === "map") this.mapView.value = "hidden";
      if (name === this.mainName.peek()) this.mainName.value = null;
    });
    this.remember(name);
  }

  /** For a tour or a link, and so not remembered. */
  showMap(view: MapView): void {
    this.arrange(() => {
      this.mapView.value = view;
    });
  }

  /** Shows a panel, and resolves once it is mounted. */
  reveal(name: PanelName): Promise<Panel> {
    this.show(name);
    return this.load(name);
  }

  /** Mounts a panel, shown or not. If its code could not be fetched, the next call tries again. */
  load(name: PanelName): Promise<Panel> {
    const slot = this.slotNamed(name);
    if (!slot) throw new Error(`There is no panel named ${name}.`);
    slot.mounting ??= slot.entry.load().then(
      async ({ mount }) => {
        try {
          slot.panel.value = await mount(slot.host, this.appFor(slot));
          return slot.panel.value;
        } catch (error) {
          if (isNotDownloaded(error)) slot.mounting = null;
          throw error;
        }
      },
      (error) => {
        slot.mounting = null;
        throw error;
      },
    );
    return slot.mounting;
  }

  /** The panel that is showing, once it has been mounted. */
  async shownPanel(): Promise<Panel | null> {
    return (await this.shown.peek()?.mounting?.catch(() => null)) ?? null;
  }

  /** Opens the inspector, if need be, and tells it of the line. */
  async pickLine(line: PrintedLine): Promise<void> {
    if (!wideScreen.matches) this.hide("map"); // or it would take the paper's place
    try {
      await this.reveal("inspector");
    } catch {
      return; // the panel's own place says why it could not be loaded
    }
    this.slotNamed("inspector")?.emit("printed", line);
  }

  /** A small screen shows one panel, and with it only a map that moves at every step. */
  private makeRoomFor(name: PanelName): void {
    if (name === "map") this.mainName.value = null;
    else if (name !== "inspector" || this.mapView.peek() !== "spoilers")
      this.mapView.value = "hidden";
  }

  private open(slot: PanelSlot | undefined): void {
    const name = slot?.entry.name;
    if (name && name !== "map") this.mainName.value = name;
    else if (name && !this.mapOpen.peek()) this.mapView.value = "explored";
  }

  /** Makes a change, and tells each panel that it showed or hid. */
  private arrange(change: () => void): void {
    const before = this.showing.peek();
    batch(change);
    const after = this.showing.peek();
    for (const slot of before) if (!after.includes(slot)) slot.emit("visible", false);
    for (const slot of after.filter((each) => !before.includes(each))) {
      // Once it has been drawn, and so has a size.
      requestAnimationFrame(() => this.showing.peek().includes(slot) && slot.emit("visible", true));
    }
  }

  /** A map that a tour has opened is not stored along with a change to another panel. */
  private remember(changed: PanelName | null): void {
    if (isEmbed || !wideScreen.matches) return;
    const keepsMap = changed !== null && changed !== "map";
    const map = keepsMap ? rememberedPanels().includes("map") : this.mapOpen.peek();
    changeSettings({ panel: [this.mainName.peek(), map && "map"].filter(Boolean).join(" ") });
  }

  private slotNamed(name: string | null): PanelSlot | undefined {
    return this.slots.find(({ entry }) => entry.name === name);
  }

  private appFor(slot: PanelSlot): App {
    const { showing, printing, mapView } = this;
    return {
      controller: this.controller(),
      get visible() {
        return showing.peek().includes(slot);
      },
      get printing() {
        return printing.peek();
      },
      on: (name, listener) => void slot.listeners[name].push(listener),
      reveal: () => this.show(slot.entry.name),
      open: (name) => this.reveal(name),
      mapView,
      showMap: (view) => this.showMap(view),
      markLine: (line) => {
        this.markedLine.value = line;
      },
      makeWay: () => {
        if (!wideScreen.matches && !isEmbed) this.show(null);
        requestAnimationFrame(readyToType);
      },
      openDialog: (name) => this.openDialog(name),
      share: () => this.openDialog("share"),
    };
  }
}

export const ScreenContext = createContext<Screen | null>(null);

export function useScreen(): Screen {
  const screen = useContext(ScreenContext);
  if (!screen) throw new Error("No ScreenContext is above this component.");
  return screen;
}
