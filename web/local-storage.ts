/** JSON in localStorage, which throws where the browser forbids it or it is full. */

/** Undefined if there is none, or it is damaged. */
export function readStored(key: string): unknown {
  return orUndefined(() => JSON.parse(localStorage.getItem(key) ?? ""));
}

/** False if the browser refused it. */
export function writeStored(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function removeStored(key: string): void {
  orUndefined(() => localStorage.removeItem(key));
}

export function keysStartingWith(prefix: string): string[] {
  const keys = orUndefined(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(prefix));
}

function orUndefined<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
