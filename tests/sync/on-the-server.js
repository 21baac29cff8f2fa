// Runs the simulation for test_simulation.py, which answers each line of JSON with the real app.
import { createInterface } from "node:readline";
import { simulate } from "./simulation.js";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const asks = (action) => async (details) => {
  console.log(JSON.stringify({ action, ...details }));
  return JSON.parse((await lines.next()).value);
};
const server = {
  begin: asks("begin"),
  request: asks("request"),
  restart: asks("restart"),
  backUp: asks("back_up"),
  restore: asks("restore"),
};

await asks("finish")({ tally: await simulate(server, ...process.argv.slice(2).map(Number)) });
process.exit();
