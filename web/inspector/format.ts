/** Names and numbers as the panel writes them. */

/** DEC's name for a main program that has none ends in a dot, which would end a sentence. */
export const unitName = (unit: string) => unit.replace(/\.$/, "");

/** Python names a COMMON block between slashes. */
export function scopeName(scope: string): string {
  if (scope === "//") return "blank COMMON";
  return scope.startsWith("/") ? `COMMON ${scope}` : unitName(scope);
}

export const octalAddress = (address: number) => address.toString(8).padStart(6, "0");
