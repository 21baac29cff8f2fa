// What the pad asks next, and what a tap does. Pure: `deal` is from the server, `entry` is the taps.
export const TEAM = "team";
export const isNil = (bid) => bid === "nil" || bid === "blind nil";
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
export const tricksBid = (bid) => Number(String(bid).replace("blind ", "")) || 0;
export const sideOf = (deal, seat) => seat % deal.sides.length;
export const seatsOf = (deal, side) =>
  [...deal.seats.keys()].filter((seat) => sideOf(deal, seat) === side);
const partnerOf = (deal, seat) => seatsOf(deal, sideOf(deal, seat)).find((other) => other !== seat);

export const blank = (deal) => ({
  bids: deal.bids,
  team: deal.sides.map((_, side) => deal.teamBids && seatsOf(deal, side).length > 1),
  own: {},
  won: {},
});

// Null once the hand is complete.
export const question = (deal, entry) => bidQuestion(deal, entry) ?? count(deal, entry).question;

export function bidQuestion(deal, { bids, team, changing, nil }) {
  if (deal.unbid) return null;
  const isOpen = (seat) => bids[seat] === null;
  const turn = (seat) => (team[sideOf(deal, seat)] ? seatsOf(deal, sideOf(deal, seat)) : [seat]);
  const seat = changing ?? deal.order.flatMap(turn).find(isOpen);
  if (seat === undefined) return null;
  const side = sideOf(deal, seat);
  const forTeam = team[side] && (changing === seat || turn(seat).every(isOpen));
  return {
    kind: nil ? "who" : "bid",
    seat,
    side,
    forTeam,
    name: forTeam ? deal.sides[side] : deal.seats[seat],
  };
}

// Nil bidders' own tricks, then each side's. A count with one possible answer is not asked.
export function count(deal, entry) {
  const own = {},
    won = {};
  const nils = deal.order.filter((seat) => isNil(entry.bids[seat]));
  const open = [...deal.sides.keys()].filter(
    (side) => !seatsOf(deal, side).every((seat) => nils.includes(seat)),
  );
  let left = deal.tricks;
  for (const seat of nils) {
    own[seat] = !left || (!open.length && seat === nils.at(-1)) ? left : entry.own[seat];
    const asked = {
      kind: "own",
      seat,
      side: sideOf(deal, seat),
      name: deal.seats[seat],
      low: 0,
      high: left,
    };
    if (own[seat] === undefined) return { question: asked };
    left -= own[seat];
  }
  for (const side of deal.sides.keys()) {
    const low = sum(seatsOf(deal, side).map((seat) => own[seat] ?? 0));
    if (!open.includes(side)) won[side] = low;
    else won[side] = !left || side === open.at(-1) ? low + left : entry.won[side];
    if (won[side] === undefined)
      return { question: { kind: "won", side, name: deal.sides[side], low, high: low + left } };
    left -= won[side] - low;
  }
  return { question: null, own, won };
}

// The tricks that the asked player's partner has bid, or null while that bid is still to come.
export function partnersBid(deal, entry, asked) {
  const partner = partnerOf(deal, asked.seat);
  if (asked.forTeam || partner === undefined) return 0;
  const bid = entry.bids[partner];
  return bid === null || [bid, entry.bids[asked.seat]].includes(TEAM) ? null : tricksBid(bid);
}

// What a key means as an answer, or null if the rules forbid it.
export function meaning(deal, entry, asked, key) {
  if (asked.kind === "who") return null;
  if (asked.kind !== "bid") return key >= asked.low && key <= asked.high ? key : null;
  const limit = deal.limits[asked.side];
  const others = partnersBid(deal, entry, asked);
  if (key === "nil" || (key === 0 && !limit.zero)) {
    const strandsPartner =
      !asked.forTeam &&
      partnerOf(deal, asked.seat) !== undefined &&
      others !== null &&
      others < limit.low;
    if (strandsPartner || !(entry.blind ? limit.blind_nil : limit.nil)) return null;
    return entry.blind ? "blind nil" : "nil";
  }
  if (entry.blind)
    return limit.blind_low && key >= limit.blind_low && key <= limit.high ? `blind ${key}` : null;
  if (others === null) return key + (limit.zero || limit.nil ? 0 : 1) <= limit.high ? key : null;
  return key + others >= limit.low && key + others <= limit.high ? key : null;
}

// The entry after an answer. To "who", the answer is a seat.
export function answer(deal, entry, asked, value) {
  if (asked.kind === "own") return { ...entry, own: { ...entry.own, [asked.seat]: value } };
  if (asked.kind === "won") return { ...entry, won: { ...entry.won, [asked.side]: value } };
  if (asked.forTeam && isNil(value)) return { ...entry, nil: value };

  const bids = [...entry.bids];
  const seats = seatsOf(deal, asked.side);
  if (asked.kind === "who" || seats.some((seat) => bids[seat] === TEAM))
    seats.forEach((seat) => (bids[seat] = null));
  if (asked.kind === "who") bids[value] = entry.nil;
  else if (asked.forTeam || /blind \d/.test(value))
    seats.forEach((seat, place) => (bids[seat] = place ? TEAM : value));
  else bids[asked.seat] = value;
  return { bids, team: entry.team, own: {}, won: {} };
}

// The taps that led to these bids, as [question, entry before it].
export function retrace(deal, bids) {
  const taps = [];
  let entry = blank(deal);
  entry.team = entry.team.map(
    (isTeam, side) => isTeam || (bids[side + 2] === TEAM && Number.isInteger(bids[side])),
  );
  for (let asked; (asked = bidQuestion(deal, entry)); ) {
    taps.push([asked, entry]);
    const seats = seatsOf(deal, asked.side);
    const nil = seats.find((seat) => isNil(bids[seat]));
    let value = bids[bids[seats[1]] === TEAM ? seats[0] : asked.seat];
    if (asked.forTeam && nil !== undefined) value = asked.kind === "who" ? nil : bids[nil];
    else if (asked.forTeam && bids[seats[1]] !== TEAM) value = sum(seats.map((seat) => bids[seat]));
    entry = answer(deal, entry, asked, value);
  }
  return taps;
}
