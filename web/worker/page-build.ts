// Which build this page is, and whether the host still has it.

/** Its name changes if any file of the site does. */
export const pageScript = () =>
  document.querySelector("script[type=module]")?.getAttribute("src") ?? "";

/** For Retry: once an update has removed this build's files, only the new page can go on. */
export async function reloadIfReplaced(): Promise<void> {
  try {
    // The service worker lets HEAD through. S3 answers 403 for a file that it does not have.
    const { status } = await fetch(pageScript(), { method: "HEAD", cache: "no-store" });
    if (status === 404 || status === 403) location.reload();
  } catch {
    // Offline: the download that is tried again says so.
  }
}
