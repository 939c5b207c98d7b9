// A script of its own, first in the page. On a return visit it starts Python while the page is
// still being read and drawn. connection.ts takes the worker over, with the events that it has sent.
// A first visit needs the network for the page, and an embed starts no Python until it is touched.

import { isEmbed } from "../embed";
import { isolate } from "../isolation";
import { isKeptOffline } from "./kept";

function startWorker(): void {
  const worker = new Worker(`assets/${WORKER_FILE}`, { type: "module" });
  const events: (MessageEvent | ErrorEvent)[] = [];
  worker.onmessage = worker.onerror = (event: MessageEvent | ErrorEvent) => {
    event.preventDefault();
    events.push(event);
  };
  window.headStart = { worker, events };
}

/** Without its script, the page would stay blank. */
function offerReload({ target }: Event): void {
  if (!(target instanceof HTMLScriptElement && target.type === "module")) return;
  const [message, retry] = [document.createElement("p"), document.createElement("button")];
  message.role = "alert";
  message.style.margin = "2em";
  retry.textContent = "Retry";
  retry.onclick = () => location.reload();
  message.append("The page could not be downloaded. ", retry);
  document.body.append(message);
}

addEventListener("error", offerReload, { capture: true });
document.documentElement.toggleAttribute("data-embed", isEmbed);
if (isEmbed) isolate();
else if (isKeptOffline()) startWorker();
