/** The address bar. Its history entry names the tab's saved game, so each tab resumes its own. */
import type { Game } from "../panel";

export const DEFAULT_PROGRAM = "cave";

/** The page's own address, without a query or a fragment. */
export const pageUrl = () => new URL(location.pathname, location.href);

/** Also drops any link from the address: a refresh must keep the turns played since. */
export function rememberInAddress(id: string, { program }: Game): void {
  const url = pageUrl();
  if (!program.own && program.name !== DEFAULT_PROGRAM) {
    url.searchParams.set("program", program.name);
  }
  // Browsers limit how often the history may be changed.
  if (rememberedGame() !== id || url.href !== location.href) {
    history.replaceState({ game: id }, "", url);
  }
}

/** For a game that is not in storage yet. If it never gets there, a refresh still has the link. */
export function rememberBesideLink(id: string): void {
  if (rememberedGame() !== id) history.replaceState({ game: id }, "");
}

export const rememberedGame = (): string | undefined => history.state?.game;

/** Where the server keeps saves; null on a static host. */
export const savesApi =
  document.querySelector<HTMLMetaElement>('meta[name="pyadvent-saves"]')?.content ?? null;
