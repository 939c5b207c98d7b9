/** The format in brief. docs/worlds.md has it in full. */
const PARTS: [string, string][] = [
  ["map:", "Letters are rooms, two apart. - and | link them both ways; < > ^ and . one way."],
  ["room b: Name", "text:, start, win, fatal, points 5, shut east: why not, secret east"],
  [
    "item gold bar",
    "in b, in Kitchen, in chest, carried, alias: ingot, text:, points 5, hidden, fixed:, deadly:, " +
      "fragile:, opens:, locked:",
  ],
  ["use key on door", "Conditions, then effects. The first rule that fits is run."],
  [
    "Conditions",
    "if in b, if key is carried (here, gone, hidden, open, broken, in b), if b east is open, " +
      "if lit is set, any of them with not, once",
  ],
  [
    "Effects",
    "say:, reveal coin, give coin, remove coin, move coin to b, move player to b, open chest, " +
      "open b east, shut b east, set lit, clear lit, score 5, win:, lose:, end:",
  ],
  [
    "title: credits: intro:",
    "The heading and the opening. Any text may go on in lines indented further.",
  ],
];

export function Reference() {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="world-reference" aria-label="The format" tabIndex={0}>
      <dl>
        {PARTS.map(([part, meaning]) => (
          <div key={part}>
            <dt>{part}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
