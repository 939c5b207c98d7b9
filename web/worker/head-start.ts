// A script of its own, first in the page, so that Python starts while the page is still being
// fetched and drawn. The client takes the worker over, with all that it has said so far.

const worker = new Worker(`assets/${WORKER_FILE}`, { type: "module" });
const events: (MessageEvent | ErrorEvent)[] = [];
worker.onmessage = worker.onerror = (event: MessageEvent | ErrorEvent) => {
  event.preventDefault();
  events.push(event);
};
window.headStart = { worker, events };

export {};
