// Draws the pad: the bids so far, the question, and the keys.
import { $, fill, make } from "./dom.js";
import { isNil, meaning, partnersBid, seatsOf, sideOf, sum, TEAM, tricksBid } from "./questions.js";

const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);
const tinted = (side, text) => make("span", { class: `s${side}` }, text);
const spoken = (bid) => String(bid).replace(/^./, (letter) => letter.toUpperCase());
export const bidsOf = (deal, entry, side) =>
  seatsOf(deal, side)
    .map((seat) => entry.bids[seat])
    .filter((bid) => bid !== null && bid !== TEAM)
    .map(spoken)
    .join("+");

export function drawPad(deal, entry, asked, locked) {
  drawBids(deal, entry, asked, locked);
  const isBid = asked?.kind === "bid";
  const words = {
    bid: ["", asked?.forTeam ? " bid" : " bids"],
    who: ["", `: whose ${entry.nil}?`],
  };
  const [before, after] = words[asked?.kind] ?? ["Tricks for ", ""];
  $("question").replaceChildren(
    ...(asked ? [before, tinted(asked.side, asked.name), after] : ["Not saved yet"]),
  );
  $("hint").textContent = asked ? hint(deal, entry, asked) : "";

  const blind = document.querySelector("[data-key=blind]");
  const limit = isBid ? deal.limits[asked.side] : {};
  blind.hidden = !(limit.blind_nil || limit.blind_low || entry.blind);
  blind.disabled = locked;
  blind.setAttribute("aria-pressed", Boolean(entry.blind));
  blind.textContent = `Blind ${limit.blind_low ? "×2" : deal.captions["blind nil"]}`;
  drawKeys(deal, entry, asked, locked);
}

function drawBids(deal, entry, asked, locked) {
  const dealer = deal.order.at(-1);
  const chips = deal.seats.flatMap((name, seat) => {
    const side = sideOf(deal, seat);
    const isTeam = entry.team[side];
    if (isTeam && seat !== side) return [];
    const isMine = (other) => (isTeam ? sideOf(deal, other) === side : other === seat);
    const isAsked = ["bid", "who"].includes(asked?.kind) && isMine(asked.seat);
    const bid =
      isTeam || entry.bids[seat] === TEAM
        ? bidsOf(deal, entry, side)
        : spoken(entry.bids[seat] ?? "");
    const took = Object.keys(entry.own)
      .map(Number)
      .filter(isMine)
      .map((nil) => entry.own[nil]);
    return make(
      "button",
      {
        "data-seat": seat,
        class: `s${side}`,
        "aria-current": isAsked && "true",
        disabled: locked || !bid,
      },
      make("span", { class: "cut" }, isTeam ? deal.sides[side] : name),
      make(
        "b",
        {},
        entry.bids[seat] === TEAM ? "with partner" : bid || (isAsked ? "?" : "·"),
        took.length > 0 && ` (${took.join("+")})`,
      ),
      isMine(dealer) &&
        make("small", { class: "cut" }, isTeam ? `${deal.seats[dealer]} deals` : "deals"),
    );
  });
  fill($("bids"), chips);
}

function hint(deal, { bids, own }, asked) {
  if (deal.unbid) return "No bids in this hand: 10 a trick";
  if (asked.kind === "own") return `Bid ${bids[asked.seat]}: their own tricks only`;
  if (asked.kind === "won" && asked.low) {
    const seat = seatsOf(deal, asked.side).find((each) => own[each]);
    return `Together, including ${deal.seats[seat]}’s ${asked.low}`;
  }
  const bid = sum(bids.map(tricksBid));
  const left = deal.tricks - bid;
  if (left < 0) return `${bid} bid · someone must be set`;
  if (bids.includes(null)) return `${bid} bid so far · ${left} left`;
  if (left > 2) return `${bid} bid · ${left} bags about`;
  return `${bid} bid · ${["no bags", "1 bag loose", "2 bags loose"][left]}`;
}

function drawKeys(deal, entry, asked, locked) {
  const numbers = Array.from({ length: Math.max(deal.tricks, 13) }, (_, i) => i + 1);
  const keys = [...numbers.slice(0, 13), 0, "nil", ...numbers.slice(13)].map((key) => {
    const value = asked ? meaning(deal, entry, asked, key) : null;
    const face =
      value === null
        ? {}
        : (asked.kind === "bid" ? bidFace : tricksFace)(deal, entry, asked, key, value);
    const lines = (face.lines ?? [])
      .filter((line) => line[0])
      .map((line) => make("small", {}, ...line));
    const attributes = {
      "data-key": key,
      disabled: locked || value === null,
      class: face.look,
      "aria-label": face.label,
    };
    return make("button", attributes, make("b", {}, spoken(key), face.share), ...lines);
  });
  const partner = (seat) => make("button", { "data-who": seat }, deal.seats[seat]);
  if (asked?.kind === "who")
    keys.push(make("div", { class: "who" }, ...seatsOf(deal, asked.side).map(partner)));
  fill($("keys"), keys);
}

function bidFace(deal, entry, asked, key, value) {
  if (isNil(value)) return { lines: [[key === 0 ? "is nil" : deal.captions[value]]] };
  const isTen = key + (entry.blind ? 0 : partnersBid(deal, entry, asked)) === 10;
  return { lines: [[isTen && deal.captions[entry.blind ? "blind ten" : "ten"]]] };
}

function tricksFace(deal, entry, asked, key) {
  if (asked.kind === "own") return { look: "counting", lines: [[key === 0 && "made"]] };
  const shares = [[asked.side, key]];
  if (deal.sides.length === 2) shares.push([1, deal.tricks - key]);
  const known = `${deal.bids}` === `${entry.bids}` && deal.stakes; // They are for the saved bids.
  const stakes = shares.map(([side, won]) => {
    const [points, marks] = known ? known[side][won] : [];
    return { side, won, points: marks && signed(points), marks: marks ?? [] };
  });
  const isSafe = known && stakes.every((stake) => !stake.marks.includes("set"));
  const marks = stakes.map((stake) => tinted(stake.side, stake.marks[0] ?? "")); // The gravest one fits.
  return {
    look: isSafe ? "counting safe" : "counting",
    share: stakes[1] && make("small", {}, tinted(1, `/${stakes[1].won}`)),
    lines: known ? [stakes.map((stake) => tinted(stake.side, stake.points)), marks] : [],
    label: stakes
      .map((stake) =>
        [`${stake.won} for ${deal.sides[stake.side]}`, stake.points, ...stake.marks].join(" "),
      )
      .join(", "),
  };
}
