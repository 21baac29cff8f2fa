// What each command on stdin does to its game. test_twin_commands.py asks Python the same.
import { json } from "node:stream/consumers";

const load = (...names) => Promise.all(names.map((name) => import(`${process.argv[2]}${name}.js`)));
const [{ gameOf }, { apply, stacks }, { score }, incidents, { nameKey }] = await load(
  ...["facts", "ledger", "scorecard", "incidents", "text"].map((name) => `scoring/${name}`),
);
const [rulings, screen, causes, { goal }] = await load(
  ...["rulings", "screen", "causes", "rulebook"].map((name) => `words/${name}`),
);

function moment(card, { facts, steps }, now) {
  const [{ game }, number] = [card, incidents.usualHand(card)];
  return {
    heading: screen.heading(card, now),
    clock: screen.clock(card, now),
    offered: [0, 1, 2].map((who) => screen.offered(card, who === 0, who === 1)),
    notices: [screen.notice(card, steps), ...steps.map(screen.change)],
    goal: goal(game.rules),
    stop: [...rulings.stopOffer(card, incidents.ifStopped(facts)), rulings.PLAY_ON],
    hands: rulings.openHands(card),
    commands: [
      ...[2, null, 2].map((tricks, i) => incidents.renege(game, number, 1, tricks, i === 2)),
      incidents.adjustment(game, number, 0, -25, " table  talk "),
      incidents.misdeal(game, true),
      incidents.stop(game, "draw"),
      ...[true, false].map((isLast) => incidents.lastHand(game, isLast)),
      ...[0, 3].map((minutes) => incidents.clock(game, minutes, now)),
    ],
  };
}

function answer({ facts, commands, now, names, step }) {
  if (names) return names.map(nameKey);
  if (step) return screen.change(step);
  let ledger = { facts, steps: [], version: 0 };
  const answers = commands.map((command) => {
    const { status, cause, ...outcome } = apply(ledger, command);
    ledger = outcome.ledger;
    return [status, cause, causes.said(cause, gameOf(ledger.facts))];
  });
  const card = score(gameOf(ledger.facts));
  return {
    answers,
    ledger,
    game: card.game,
    stacks: stacks(ledger.steps).map((stack) => stack.map((each) => each.id)),
    moment: moment(card, ledger, Date.parse(now)),
  };
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(answer)));
