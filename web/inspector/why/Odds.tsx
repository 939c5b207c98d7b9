/** The replies that a turn gives under other states of the dice, and what tells them apart. */
import type { OddsView, Reply } from "../../protocol/why";
import { Awaited } from "./Awaited";
import type { Query } from "./query";
import "./odds.css";

const SHOWN_PASSAGES = 5;

export function Odds({ query }: { query: Query<OddsView> }) {
  const waiting = (
    <label>
      Playing this turn again…
      <progress value={query.progress.value} />
    </label>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="why-body odds" aria-label="Odds" tabIndex={0}>
      <p class="visually-hidden" role="status">
        {query.result.value && verdict(query.result.value)}
      </p>
      <Awaited query={query} waiting={waiting}>
        {(odds) => <Replies odds={odds} />}
      </Awaited>
    </section>
  );
}

function percent(count: number, trials: number): string {
  if (count === 0) return `<${percent(1, trials)}`;
  const share = (100 * count) / trials;
  return `${share.toFixed(share < 10 || (share > 99 && share < 100) ? 1 : 0)}%`;
}

function verdict({ rolled, replies, trials, withLine }: OddsView): string {
  if (!rolled) return "No dice were rolled in this turn.";
  if (replies.length === 1) return "Dice were rolled, but the reply is the same every time.";
  if (withLine === trials) return "This line is printed every time.";
  if (withLine === 0) return "This line was printed in none of them.";
  return `This line is printed ${percent(withLine, trials)} of the time.`;
}

function Replies({ odds }: { odds: OddsView }) {
  const { rolled, trials, typed, replies, otherReplies } = odds;
  const kinds = otherReplies + replies.filter(({ count }) => count > 0).length;
  const others = replies.reduce((left, { count }) => left - count, trials);
  return (
    <>
      <p class="verdict">
        {rolled && (
          <span class="muted">
            {typed ? <kbd translate={false}>{typed}</kbd> : "This turn"} was played {trials} more
            times, with other dice{otherReplies > 0 && `, and gave ${kinds} different replies`}.{" "}
          </span>
        )}
        <b>{verdict(odds)}</b>
      </p>
      {replies.length > 1 && (
        <ol class="replies" aria-label="Replies, the likeliest first">
          {replies.map((reply) => (
            <li key={reply} style={{ "--share": reply.count / trials }}>
              <OneReply reply={reply} trials={trials} />
            </li>
          ))}
          {otherReplies > 0 && (
            <li class="others" style={{ "--share": others / trials }}>
              <span class="share">{percent(others, trials)}</span>
              <span class="muted">
                {otherReplies} rarer {otherReplies === 1 ? "reply" : "replies"}
              </span>
            </li>
          )}
        </ol>
      )}
    </>
  );
}

/** What differs is shown, and opens to the whole reply. */
function OneReply({ reply, trials }: { reply: Reply; trials: number }) {
  const { text, count, happened, differences } = reply;
  // If there is not room for all, its own passages come before those that others have too.
  const kept = differences.toSorted((a, b) => +b.own - +a.own).slice(0, SHOWN_PASSAGES);
  return (
    <details data-happened={happened}>
      <summary title="Show the whole reply">
        <span class="share">{percent(count, trials)}</span>
        <span class="passages">
          {happened && <b class="here">This happened</b>}
          {differences
            .filter((passage) => kept.includes(passage))
            .map((passage) => (
              <samp key={passage} class={passage.own ? "own" : "muted"}>
                {passage.text}
              </samp>
            ))}
          {kept.length === 0 && <i class="muted">Only what they all print</i>}
        </span>
      </summary>
      <pre>{text.replace(/^\n+|\s+$/g, "")}</pre>
    </details>
  );
}
