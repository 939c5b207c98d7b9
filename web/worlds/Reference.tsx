/** The language in brief. docs/world-language.md has it in full. */
const PARTS: [part: string, meaning: string, lines?: string][] = [
  [
    "map:",
    "Letters are rooms, two apart. - | / and \\ link them both ways; < > ^ and . one way. " +
      "Further maps have names, as in map cellar:",
  ],
  [
    "room b: Name",
    "Indent any of these lines under it. A text follows a colon.",
    "text: · start · win · fatal · points 5 · dark · dark if ... · exit up to Loft · exit down " +
      "only to c · exit north: Why not. · shut east: Why not. · secret east",
  ],
  [
    "item gold bar",
    "",
    "in b · in chest · on table · carried · worn · alias: ingot · text: · points 5 · hidden · " +
      "scenery · fixed: · deadly: · fragile: · edible: · wearable · light · lit · container · " +
      "supporter · opens: · open · locked: · key iron key · door b east",
  ],
  [
    "character guard",
    "An item with more lines, each of which may have an if.",
    "talk: · about storm, rain: · about anything: · follows · walks A, b, c · wanders A, b, c",
  ],
  [
    "Rules",
    "Indent conditions, then effects, or just add a colon and a text. Under a room, a rule " +
      "applies only there.",
    "before taking lamp · instead of going north · after putting anything in box · use key on " +
      "door · on entering b · on leaving b · at start · every turn",
  ],
  [
    "Conditions",
    "They take not, and, or. Indent effects under an if to choose between them, with else if " +
      "and else.",
    "once · if in b · if dark · if key is carried, worn, here, gone, hidden, open, locked, " +
      "broken, lit, in b, on table · if b east is open · if b is visited · if fed is set · if " +
      "fuse is running · if coins is 3, above 3, at most 3 · if chance 1 in 3",
  ],
  [
    "Effects",
    "",
    "say: · look · give, wear, remove, reveal coin · open, close, lock, unlock chest · light, " +
      "extinguish, break, mend lamp · move coin to b · put coin in box · send guard here · move " +
      "player to b · open, shut b east · set, clear fed · add 1 to coins · subtract 1 from coins " +
      "· set coins to random 1 to 6 · start, stop fuse · score 5 · win: · lose: · end:",
  ],
  ["verb rub something", "", "alias: polish something · text: What is said when no rule runs."],
  ["counter coins: 3", "Or with bounds, as in counter coins: 0 to 5. {coins} in a text shows it."],
  ["timer fuse: 3 turns", "Its effects run that long after start fuse."],
  ["if lamp is lit: It glows.", "Under a room or an item, this adds to its text. So does else:"],
  ["hint: How do I get in?", "Conditions, then a say: for each step, from a nudge to the answer."],
  [
    "script: The short way",
    "Commands, each with words of its reply under it.",
    "> take lamp · seed 3 · win · score 5",
  ],
  [
    "title: credits: intro:",
    "The heading and the opening. Any text may go on in lines indented further.",
  ],
];

export function Reference() {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="world-reference" aria-label="Keywords" tabIndex={0}>
      <dl>
        {PARTS.map(([part, meaning, lines]) => (
          <div key={part}>
            <dt>{part}</dt>
            {meaning && <dd>{meaning}</dd>}
            {lines && (
              <dd translate={false}>
                {lines.split(" · ").map((line) => (
                  <code key={line}>{line}</code>
                ))}
              </dd>
            )}
          </div>
        ))}
      </dl>
    </section>
  );
}
