/** The parts of the panel. `index.ts` makes them once, and components get them from here. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { App } from "../app/panel";
import type { Moves } from "./moves";
import type { Playground } from "./playground";
import type { Setup } from "./setup";
import type { State } from "./state";
import type { Tour } from "./tour";
import type { Views } from "./views";
import type { Why } from "./why/model";

export interface Parts {
  readonly app: App;
  readonly state: State;
  readonly views: Views;
  readonly moves: Moves;
  readonly setup: Setup;
  readonly why: Why;
  readonly tour: Tour;
  readonly playground: Playground;
}

export const PartsContext = createContext<Parts | null>(null);

export function useInspector(): Parts {
  const parts = useContext(PartsContext);
  if (!parts) throw new Error("This component belongs in the inspector's panel.");
  return parts;
}
