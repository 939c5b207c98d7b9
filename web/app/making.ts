/** The ways into the two editors. */
import type { Screen } from "./screen";

/** Opens one of the user's programs, or else a new one. */
export async function writeProgram(screen: Screen, draft: string | null = null): Promise<void> {
  await (await screen.reveal("inspector")).openDraft?.(draft);
}

export async function makeWorld(screen: Screen): Promise<void> {
  await (await screen.reveal("worlds")).openDraft?.(null);
}
