/** A passage in the drawing, and the marks at its ends. The legend draws the same marks. */
import { pair, STEM } from "./curves";
import { along, type Point, type Port } from "./geometry";
import type { End, Passage } from "./passages";

const LETTER_STEM = 19;

export function PassageLine({ passage, walking }: { passage: Passage; walking: boolean }) {
  const { ends, magicWord, line } = passage;
  const ways = ends.flatMap((end) => end.ways);
  const classes = [
    "map-line",
    magicWord ? "magic" : ways.some((way) => way.climb) && "climb",
    ways.every((way) => way.unreliable || !way.forward) && "unreliable",
    passage.shortcut && "shortcut",
    walking && "walking",
  ];
  const stems = ends.map(({ port: { at, out } }) => {
    return `M${pair(at)}L${pair(along(at, out, LETTER_STEM))}`;
  });
  return <path class={classes.filter(Boolean).join(" ")} d={line ?? stems.join("")} />;
}

export function PassageMarks({ passage }: { passage: Passage }) {
  const [a, b] = passage.ends;
  return (
    <g class="map-passage">
      <EndMarks passage={passage} end={a} other={b} />
      <EndMarks passage={passage} end={b} other={a} />
    </g>
  );
}

function EndMarks({ passage, end, other }: { passage: Passage; end: End; other: End }) {
  const { port, ways } = end;
  const { magicWord, letter } = passage;
  const climb = ways.find((way) => way.climb)?.climb;
  const word = !magicWord && !climb && ways.every((way) => !way.bearing) && ways[0]?.forward?.word;
  const words = ways.map((way) => way.forward?.word ?? "Somehow").join(" or ");
  const tip = along(port.at, port.out, LETTER_STEM);
  return (
    <g>
      <title>{`${words ? `${words} to` : "From"} ${other.place.name}`}</title>
      {ways.length === 0 && <Arrow port={port} magic={magicWord !== null} />}
      {climb && <Climb at={along(port.at, port.out, STEM - 5)} climb={climb} />}
      {word && <Word port={port} word={word} />}
      {magicWord && <MagicWord at={along(port.at, port.out, LETTER_STEM + 2)} word={magicWord} />}
      {letter && <Letter at={climb ? along(tip, port.out, 7) : tip} letter={letter} />}
    </g>
  );
}

export function Arrow({ port: { at, out }, magic }: { port: Port; magic?: boolean }) {
  const base = along(at, out, 11);
  const aside = { x: -out.y, y: out.x };
  const points = [along(at, out, 1), along(base, aside, 4.5), along(base, aside, -4.5)];
  return (
    <polygon class={`map-arrow${magic ? " magic" : ""}`} points={points.map(pair).join(" ")} />
  );
}

export function Climb({ at, climb }: { at: Point; climb: number }) {
  return (
    <g class="map-climb" transform={`translate(${pair(at)})`}>
      <circle r={7.5} />
      <text y={3.4}>{climb > 0 ? "U" : "D"}</text>
    </g>
  );
}

export function MagicWord({ at, word }: { at: Point; word: string }) {
  const width = 14 + 6.8 * word.length;
  return (
    <g class="map-magic-word" transform={`translate(${pair(at)})`}>
      <rect x={-width / 2} y={-8.5} width={width} height={17} rx={8.5} />
      <text y={3.5}>{word}</text>
    </g>
  );
}

export function Letter({ at, letter }: { at: Point; letter: string }) {
  return (
    <g class="map-letter" transform={`translate(${pair(at)})`}>
      <rect x={-8} y={-8} width={16} height={16} rx={3} />
      <text y={3.5}>{letter}</text>
    </g>
  );
}

/** The word for a passage that has no direction, such as OUT. */
function Word({ port: { at, out }, word }: { port: Port; word: string }) {
  const { x, y } = out.y
    ? { x: at.x + (out.x ? out.x * 14 : 5), y: at.y + out.y * (out.x ? 2 : 10) + 3 }
    : { x: at.x + out.x * 4, y: at.y + (out.x > 0 ? -5 : 12) };
  return (
    <text class="map-word" x={x} y={y} text-anchor={out.x < 0 ? "end" : "start"}>
      {word.toLowerCase()}
    </text>
  );
}
