/** What is open on the screen, apart from the game: a dialog, a panel, the Rewind slider. */
import { computed, signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { element, readyToType } from "../dom";
import type { Controller } from "../game/controller";
import type { Debugger } from "../game/work";
import { changeSettings, settings } from "../settings";
import { hadStops } from "../stored-stops";
import type { App, Mount, Panel, PanelEvents, PrintedLine } from "./panel";

export type DialogName = "programs" | "saves" | "share" | "settings" | "help";
/** Links and settings store these names. */
export type PanelName = "inspector" | "map" | "worlds";

export interface PanelEntry {
  readonly name: PanelName;
  readonly title: string;
  readonly Icon: LucideIcon;
  load(): Promise<{ mount: Mount }>;
  /** On a phone, its sheet opens over the paper. */
  readonly opensTall?: boolean;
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

export class Screen {
  readonly dialog = signal<DialogName | null>(null);
  /** The Rewind slider is open. */
  readonly rewinding = signal(false);
  /** The last reply is still being printed, at period speed. */
  readonly printing = signal(false);
  readonly slots: readonly PanelSlot[];
  private readonly shownName = signal<string | null>(null);
  /** The slot of the panel that is showing. */
  readonly shown = computed(() => this.slotNamed(this.shownName.value) ?? null);
  /** That panel listens for clicks on printed lines. */
  readonly picksLines = computed(() => {
    const slot = this.shown.value;
    return Boolean(slot?.panel.value && slot.listeners.printed.length > 0);
  });
  /** Breakpoints last through a reload, so the next turn loads the inspector, shown or not. */
  private mustLoadDebugger = hadStops;

  /** The controller is made later, as it needs this screen's `debugger`. */
  constructor(
    entries: readonly PanelEntry[],
    private readonly controller: () => Controller,
  ) {
    this.slots = entries.map((entry) => new PanelSlot(entry));
    // A sheet would cover the game, so a narrow screen always opens without one.
    if (wideScreen.matches) this.shownName.value = settings.peek().panel;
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

  show(name: PanelName | null): void {
    const before = this.shown.peek();
    if (name === (before?.entry.name ?? null)) return;
    this.shownName.value = name;
    if (wideScreen.matches) changeSettings({ panel: name });
    before?.emit("visible", false);
    const slot = this.shown.peek();
    // Once it has been drawn, and so has a size.
    requestAnimationFrame(() => this.shown.peek() === slot && slot?.emit("visible", true));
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
        slot.panel.value = await mount(slot.host, this.appFor(slot));
        return slot.panel.value;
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

  pickLine(line: PrintedLine): void {
    this.shown.peek()?.emit("printed", line);
  }

  private slotNamed(name: string | null): PanelSlot | undefined {
    return this.slots.find(({ entry }) => entry.name === name);
  }

  private appFor(slot: PanelSlot): App {
    const { shown, printing } = this;
    return {
      controller: this.controller(),
      get visible() {
        return shown.peek() === slot;
      },
      get printing() {
        return printing.peek();
      },
      on: (name, listener) => void slot.listeners[name].push(listener),
      reveal: () => this.show(slot.entry.name),
      makeWay: () => {
        if (!wideScreen.matches) this.show(null);
        requestAnimationFrame(readyToType);
      },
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
