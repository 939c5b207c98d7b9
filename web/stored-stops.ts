/**
 * The inspector's stops and watches in this tab. Python loses them at a reload and with
 * its worker, so they are kept in sessionStorage too.
 */
import { isFreshArrival, SessionValue } from "./session";

export interface StoredStops {
  /** The checksum of the source that they belong to. */
  readonly program: number;
  readonly exhibit: string | null;
  readonly hasStops: boolean;
}

const stored = new SessionValue<StoredStops>("pyadvent.inspector.1");

/** An address that was typed or followed starts without them. */
export const stopsBeforeReload = isFreshArrival() ? null : stored.value;

export const hadStops = Boolean(stopsBeforeReload?.hasStops);

/** The player's own. They are `held` while a tour sets others. */
export const ownStops = { stops: stopsBeforeReload, held: false };

export function storeStops(stops: StoredStops): void {
  if (ownStops.held) return;
  ownStops.stops = stored.value = stops;
}
