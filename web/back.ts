/**
 * Makes Back close what lies over the game, before it leaves the page.
 *
 * Opening a dialog or a sheet pushes a spare copy of the history's entry, for Back to use up. Closing
 * it by hand leaves the spare there, since `history.back()` is asynchronous and would race with the
 * new game or tour that the dialog has begun. So Back from a spare, with nothing open, goes on back.
 */
import { useLayoutEffect, useRef } from "preact/hooks";
import { isEmbed } from "./embed";
import { SessionValue } from "./session";

/** The key of the spare entry, which a reload keeps. */
const spare = new SessionValue<string>("pyadvent.back.spare");

/** A frame shares its history with the page around it, whose Back is not ours to take. */
const entries = top === self && !isEmbed ? window.navigation : undefined;

/** For each thing that is open, the topmost last. */
const closers: (() => void)[] = [];

/** While `isOpen`, Back calls `close`, unless something has opened since. */
export function useBackCloses(isOpen: boolean, close: () => void): void {
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => {
    if (!isOpen) return;
    const closer = () => latest.current();
    closers.push(closer);
    pushSpare();
    return () => void closers.splice(closers.indexOf(closer), 1);
  }, [isOpen]);
}

function pushSpare(): void {
  if (!entries?.currentEntry || entries.currentEntry.key === spare.value) return;
  history.pushState(history.state, "");
  spare.value = entries.currentEntry.key;
}

export function followBack(): void {
  const read = () => ({ state: history.state, href: location.href });
  let address = read();
  let hasLeftSpare = false;
  entries?.addEventListener("currententrychange", ({ from, navigationType }) => {
    const isOneBack =
      navigationType === "traverse" && entries.currentEntry?.index === from.index - 1;
    hasLeftSpare = isOneBack && from.key === spare.value;
    if (!hasLeftSpare) address = read();
  });
  const intercept = (event: PopStateEvent) => {
    if (!hasLeftSpare) return;
    event.stopImmediatePropagation();
    // The game may have changed since the spare was pushed.
    history.replaceState(address.state, "", address.href);
    const close = closers.at(-1);
    if (closers.length > 1) pushSpare();
    if (close) close();
    else history.back();
  };
  addEventListener("popstate", intercept, { capture: true });
}
