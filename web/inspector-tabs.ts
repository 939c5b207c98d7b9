/** The inspector's tabs, as a setting or a tour's draft names them. */
import type { Tab } from "./protocol/inspector";

const TABS = ["variables", "statement", "history", "stops", "memory", "tape"] as const;

/** As in `exhibits.py`: what was stored may say "calls", which is part of the Statement tab. */
export const tabNamed = (name: unknown): Tab | undefined =>
  name === "calls" ? "statement" : TABS.find((tab) => tab === name);
