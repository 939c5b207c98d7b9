/** The player's preferences, kept in localStorage when the browser allows it. */
import { effect, signal } from "@preact/signals";
import { readStored, writeStored } from "./local-storage";

export interface Settings {
  readonly look: "paper" | "glass";
  readonly scheme: "system" | "light" | "dark";
  /** Per cent of the normal size. */
  readonly textSize: number;
  /** Characters a second; 0 prints at once. */
  readonly speed: number;
  readonly sound: boolean;
  /** A game's capitals are printed as ordinary sentences. */
  readonly mixedCase: boolean;
  readonly completion: boolean;
  /** Plain English. Null leaves it to the program: see `Controller.usesEnglish`. */
  readonly english: boolean | null;
  /** The guide says at once when full marks have gone out of reach. */
  readonly warnWhenLost: boolean;
  readonly statusLine: boolean;
  readonly compass: boolean;
  /** The panels that a wide screen opens with, such as "inspector map". */
  readonly panel: string | null;
  /** The inspector shows all its controls and its tabs. */
  readonly inspectorMore: boolean;
  readonly inspectorTab: string;
  /** The source fills the inspector. */
  readonly sourceFills: boolean;
  /** By the name of each splitter that has been moved, its pane's share of the room. */
  readonly splits: Readonly<Record<string, number | undefined>>;
}

const KEY = "pyadvent.settings.1";

export const touchScreen = matchMedia("(pointer: coarse)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const DEFAULTS: Settings = {
  look: "paper",
  scheme: "system",
  textSize: 100,
  speed: 0,
  sound: false,
  mixedCase: false,
  completion: true,
  english: null,
  warnWhenLost: false,
  statusLine: true,
  compass: touchScreen.matches || innerWidth < 600,
  panel: "inspector",
  inspectorMore: false,
  inspectorTab: "variables",
  sourceFills: false,
  splits: {},
};

/** Only what the player has changed is stored, so a new default reaches everyone else. */
const stored = (): Partial<Settings> => readStored(KEY) ?? {};

export const settings = signal<Settings>({ ...DEFAULTS, ...stored() });

export function changeSettings(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
  // Without storage, a setting lasts as long as the page.
  writeStored(KEY, { ...stored(), ...changes });
}

effect(() => {
  const { look, scheme, textSize } = settings.value;
  const root = document.documentElement;
  Object.assign(root.dataset, { look, scheme });
  root.style.setProperty("--text-scale", String(textSize / 100));
});
