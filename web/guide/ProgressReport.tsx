/** The score item by item, the treasures, the lamp and where things were left. */
import { CircleHelp, Gem, Hand, House } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Progress } from "../protocol/guide";
import { curlApostrophes } from "../words";

const ICONS = { home: House, carried: Hand, seen: Gem, unknown: CircleHelp };

export function ProgressReport({ progress }: { progress: Progress }) {
  const { score, maxScore, items, treasures, treasuresInAll, lamp, lastSeen } = progress;
  const home = treasures.filter(({ standing }) => standing === "home").length;
  return (
    <>
      {score !== null && (
        <Part title="Score" figure={outOf(score, maxScore)}>
          {maxScore && <progress aria-label="Score" max={maxScore} value={score} />}
          <dl>
            {items.map(({ name, points, of }) => (
              <Row key={name} name={curlApostrophes(name)} value={outOf(points, of)} />
            ))}
          </dl>
        </Part>
      )}
      {treasures.length > 0 && (
        <Part
          title="Treasures"
          figure={`${outOf(treasures.length, treasuresInAll)} seen, ${home} home`}
        >
          <dl>
            {treasures.map(({ name, standing, where }) => {
              const Icon = ICONS[standing];
              return (
                <Row key={name} name={name} value={where}>
                  <Icon class={`icon ${standing}`} />
                </Row>
              );
            })}
          </dl>
        </Part>
      )}
      {lamp !== null && (
        <Part title="Lamp" figure={`${lamp} ${lamp === 1 ? "turn" : "turns"} of light left`} />
      )}
      {lastSeen.length > 0 && (
        <Part title="Last seen">
          <dl>
            {lastSeen.map(({ place, things }) => (
              <Row key={place} name={things.join(", ")} value={place} />
            ))}
          </dl>
        </Part>
      )}
    </>
  );
}

function outOf(number: number, most: number | null): string {
  return most ? `${number} of ${most}` : String(number).replace("-", "−");
}

function Part(props: { title: string; figure?: string; children?: ComponentChildren }) {
  return (
    <section class="guide-part" aria-label={props.title}>
      <header>
        <h3>{props.title}</h3>
        {props.figure}
      </header>
      {props.children}
    </section>
  );
}

function Row(props: { name: string; value: string; children?: ComponentChildren }) {
  return (
    <div>
      <dt>
        {props.children}
        <span>{props.name}</span>
      </dt>
      <dd>{props.value}</dd>
    </div>
  );
}
