/** Names and numbers as the panel writes them. */

/** DEC's name for a main program that has none ends in a dot, which would end a sentence. */
export const unitName = (unit: string) => unit.replace(/\.$/, "");

/** A place by its section's title, if the program's notes give it one, or else by its routine. */
export const placeName = (place: { unit: string; section: string | null }) =>
  place.section ?? unitName(place.unit);

/** What a variable is for and, of an element, whose it is. */
export const purposeOf = (about: string | null, subject: string | null) =>
  about && subject ? `${about} (${subject})` : (about ?? subject);

/** Python names a COMMON block between slashes. */
export function scopeName(scope: string): string {
  if (scope === "//") return "blank COMMON";
  return scope.startsWith("/") ? `COMMON ${scope}` : unitName(scope);
}

export const octalAddress = (address: number) => address.toString(8).padStart(6, "0");
