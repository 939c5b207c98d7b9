/** What this tab keeps for a reload. Where the browser refuses, it is simply not kept. */
export const inSession = {
  get(key: string): string | null {
    try {
      return sessionStorage.getItem(key);
    } catch {
      return null;
    }
  },

  set(key: string, value: string): void {
    try {
      sessionStorage.setItem(key, value);
    } catch {
      // Nothing is lost but a convenience.
    }
  },
};
