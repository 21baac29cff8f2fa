// What each command on stdin does to its game. test_twin_commands.py asks Python the same.
import { json } from "node:stream/consumers";

const load = (name) => import(`${process.argv[2]}${name}.js`);
const [{ gameOf }, { apply, stacks }, { score }, rulings] = await Promise.all(
  ["scoring/facts", "scoring/ledger", "scoring/scorecard", "words/rulings"].map(load),
);

function play({ facts, commands }) {
  let ledger = { facts, steps: [], version: 0 };
  const answers = commands.map((command) => {
    const outcome = apply(ledger, command);
    ledger = outcome.ledger;
    return [outcome.status, outcome.cause];
  });
  const [first, last] = [facts, ledger.facts].map((each) => score(gameOf(each)));
  return {
    answers,
    ledger,
    game: last.game,
    stacks: stacks(ledger.steps).map((stack) => stack.map((step) => step.id)),
    offers: [rulings.openHands(last), rulings.stopOffer(first, last)],
  };
}

process.stdout.write(JSON.stringify((await json(process.stdin)).map(play)));
