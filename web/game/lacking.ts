/** An opening that needs a historic program which is not here waits for its files. */
import { download, type Entry, publisherOf } from "./library";
import { complain, dismiss, loading, notify } from "./state";

export class Lacking extends Error {
  constructor(readonly entry: Entry) {
    super(`${entry.title} has not been downloaded.`);
  }
}

/** The opening that waits for a download, or for its files to be dropped on the page. */
export let awaited: { readonly name: string; readonly goOn: () => void } | null = null;

export function stopAwaiting(): void {
  awaited = null;
}

export function offerDownload(entry: Entry, goOn: () => void): void {
  awaited = { name: entry.name, goOn };
  const run = async () => {
    dismiss("opening");
    try {
      await download(entry, (fraction) => {
        loading.value = { text: `Downloading ${entry.title}`, fraction };
      });
      if (awaited?.goOn === goOn) goOn();
    } catch (error) {
      complain("opening", error, [{ label: "Try again", run }]);
    } finally {
      loading.value = null;
    }
  };
  notify({
    topic: "opening",
    text:
      `This needs ${entry.title}, which is not part of pyadvent. Download it from ` +
      `${publisherOf(entry)}, or drop your own copy on the page.`,
    actions: [{ label: "Download", run }],
  });
}
