/** Follows the address, and loads Compare when a comparison is first asked for. */
import { useSignal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { messageOf } from "../errors";
import { useController } from "../game/context";
import { closeComparison, comparison, followAddress } from "./comparison";

export function ComparisonHost({ load }: { load(): Promise<{ Compare: FunctionComponent }> }) {
  const { notices } = useController();
  const loaded = useSignal<{ Compare: FunctionComponent } | null>(null);
  const isWanted = comparison.value !== null;

  useEffect(() => {
    followAddress();
    addEventListener("popstate", followAddress);
    return () => removeEventListener("popstate", followAddress);
  }, []);

  useEffect(() => {
    if (!isWanted) return;
    load().then(
      (module) => {
        loaded.value = module;
      },
      (error) => {
        closeComparison();
        notices.showError("turn", `Compare could not be loaded. ${messageOf(error)}`);
      },
    );
  }, [isWanted]);

  return isWanted && loaded.value ? <loaded.value.Compare /> : null;
}
