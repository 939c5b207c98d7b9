// A script of its own, first in the page, so that Python starts while the page is still being
// fetched and drawn. connection.ts takes the worker over, with the events that it has sent.
// An embed starts no Python until it is touched.

import { isEmbed } from "../embed";
import { isolate } from "../isolation";

function startWorker(): void {
  const worker = new Worker(`assets/${WORKER_FILE}`, { type: "module" });
  const events: (MessageEvent | ErrorEvent)[] = [];
  worker.onmessage = worker.onerror = (event: MessageEvent | ErrorEvent) => {
    event.preventDefault();
    events.push(event);
  };
  window.headStart = { worker, events };
}

document.documentElement.toggleAttribute("data-embed", isEmbed);
if (isEmbed) isolate();
else startWorker();
