// The players' page. It draws what the server sends, and every name goes in as text.
// It must run on a TV of 2020, so it uses nothing newer than Chromium 68 has.
"use strict";

const STALE_AFTER = 6000; // ms of silence; the server speaks every two seconds
const RETRY_AFTER = 1000;
const SETTLING = 600; // ms for which buttons that have just changed, or been tapped, take no tap
const MOST_FOE_LANES = 9; // more foes than this share one lane, and are listed under it
const TYPE_SIZES = [1, 0.92, 0.84, 0.76]; // that a TV tries for the lanes, in rem
const WIDE = matchMedia("(min-width: 900px) and (min-height: 500px)");
const COMPLAINTS = {
  stale: "Too late: that was settled already.",
  refused: "That cannot be done now. Ask the DM.",
  "no dashboard": "The DM's dashboard is not running this fight, so nothing was changed.",
  "too fast": "Too many taps. Wait a moment.",
};
const EDGES = { "": "", adv: ", with advantage", dis: ", with disadvantage" };
const NOT_SENT = "You are not connected, so nothing was sent.";
const UNSEATED = {
  unknown: () => "This link is no seat's. It may be mistyped or cut short, so ask the DM for it again.",
  withdrawn: (name) => `The DM has withdrawn ${name}'s seat. You can still watch.`,
  "no fight": (name) => `${name}'s seat is ready for the next fight.`,
  ended: (name) => `This fight is over. ${name}'s seat is ready for the next.`,
  absent: (name) => `${name} is not in this fight. The seat is ready for the next.`,
  hidden: (name) => `The DM has hidden ${name}. Until that ends, tell the DM your dice.`,
  waiting: (name) => `${name} has not arrived in this fight yet.`,
  "not a pc": (name) => `The DM is playing ${name} for now.`,
  "no dashboard": (name) => `The DM's dashboard is not running this fight. Call out ${name}'s dice.`,
};

const secret = location.hash.slice(1, 200);
const drawn = new Map(); // what each part of the page last showed
const settledAt = { die: 0, choices: 0 };
let link = null;
let lastHeard = 0;
let fight = null;
let seat = null;
let rolled = null; // the page's own roll: which answer it is, and its words
let complaint = null; // why a tap was not taken, and what the seat was showing then

// Drawing

function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children.filter((child) => child !== null && child !== ""));
  return element;
}

function placed(element, left, right) {
  element.style.left = `${left}%`;
  if (right !== undefined) element.style.width = `${right - left}%`;
  return element;
}

function part(id) {
  return document.getElementById(id);
}

// Whether this is not what it was when last asked about.
function isNew(id, data) {
  const text = JSON.stringify(data);
  const was = drawn.get(id);
  drawn.set(id, text);
  return was !== text;
}

// A part that has not changed is left alone, so focus and a screen reader keep their place.
function fill(id, data, build) {
  if (!isNew(id, data)) return;
  const children = build(data).filter(Boolean);
  part(id).textContent = "";
  part(id).append(...children);
}

function flat(lists) {
  return [].concat(...lists);
}

function drawFight() {
  part("field").hidden = part("next").hidden = !fight;
  part("where").textContent = fight ? fight.where : "Segue";
  if (!fight) {
    fill("turn", null, () => [make("p", "now waiting", "Waiting for the DM to start a fight.")]);
    for (const id of ["axis", "party", "foes", "coming"]) fill(id, null, () => []);
    return;
  }
  const isCrowd = fight.foes.length > MOST_FOE_LANES;
  const lanes = isCrowd ? fight.party : fight.party.concat(fight.foes);
  const longest = Math.max(4, ...lanes.map((each) => each.name.length));
  part("field").style.setProperty("--name", `${Math.min(longest + 1, 21) * 0.66}em`);
  fill("turn", [fight.now, fight.between, fight.owed, fight.reminders, fight.coming.slice(0, 2), fight.caveat], turnOf);
  fill("axis", fight.axis, (axis) => [axisOf(axis)]);
  fill("party", [fight.party, fight.axis], () => fight.party.map((each) => laneOf(each, fight.axis)));
  fill("foes", [fight.foes, fight.axis, fight.dead, fight.foes_up], () => foesOf(isCrowd));
  fill("coming", [fight.caveat, fight.coming], comingOf);
  fitField();
}

// Nobody can scroll a TV. So its type shrinks, and then its last rows give way to a count.
function fitField() {
  if (!fight) return;
  const field = part("field");
  const rows = Array.from(field.querySelectorAll("li:not(.all)"));
  const overflows = () => WIDE.matches && field.scrollHeight > field.clientHeight;
  const count = (more) => {
    part("unseen").hidden = !more;
    part("unseen").textContent = `and ${more} more`;
  };
  for (const row of rows) row.hidden = false;
  count(fight.more_foes);
  for (const size of TYPE_SIZES) {
    field.style.fontSize = `${Math.max(16, size * parseFloat(getComputedStyle(document.body).fontSize))}px`;
    if (!overflows()) break;
  }
  for (let left = rows.length; left > 0 && overflows(); left--) {
    rows[left - 1].hidden = true;
    count(fight.more_foes + rows.length - left + 1);
  }
}

function namedAct(slot) {
  return [make("strong", slot.side, slot.name), make("span", "doing", slot.doing)];
}

function turnOf([now, between, owed, reminders, coming, caveat]) {
  const headline = make("p", "now", ...(now ? namedAct(now) : [between]));
  const notes = [owed.length ? `Waiting for ${owed.join("; ")}` : "", ...reminders].filter(Boolean);
  return [headline, nextOf(coming, caveat), notes.length ? make("p", "notes", notes.join(" · ")) : null];
}

// For a screen that has no room for Up next.
function nextOf(coming, caveat) {
  if (!coming.length) return caveat ? make("p", "then", caveat) : null;
  const slot = coming.find((each) => !each.heading);
  const lead = coming[0].heading ? `Next, ${coming[0].heading.toLowerCase()}` : "Next";
  const who = slot ? [": ", make("strong", slot.side, slot.name)] : [];
  return make("p", "then", lead, ...who, caveat ? ", unless a foe is first" : "");
}

function axisOf(axis) {
  return make("div", "track", ...axis.labels.map(([at, words]) => placed(make("span", "count", words), at)));
}

function trackOf(marks, axis) {
  const track = make("div", "track", ...axis.edges.map((at) => placed(make("i", "edge"), at)));
  track.setAttribute("aria-hidden", "true"); // Up next says the same in words
  if (axis.now !== null) track.append(placed(make("i", "present"), axis.now));
  for (const mark of marks) {
    const classes = `${mark.kind} is-${mark.status}`;
    if (mark.from < mark.at) track.append(placed(make("i", `stroke ${classes}`), mark.from, mark.at));
    if (mark.lands) track.append(placed(make("i", `mark ${classes}`), mark.at));
  }
  return track;
}

function healthOf(lane) {
  const health = make("span", `health ${lane.health.replace(" ", "-")}`, lane.health);
  if (lane.bar) {
    health.className = `health bar ${lane.bar.style}`;
    health.style.setProperty("--left", `${lane.bar.left}%`);
    health.append(make("span", "spoken", " hit points"));
  }
  return health;
}

function rowOf(lane, ...more) {
  const status = flat(lane.status.map(([words, style]) => [make("span", `tag ${style}`, words), " "]));
  const armour = Number.isInteger(lane.ac) ? make("span", "tag ac", `AC ${lane.ac}`) : null;
  const name = make("span", "name", lane.name);
  const row = make("li", lane.side, name, " ", healthOf(lane), " ", make("span", "status", ...status, armour), ...more);
  if (lane.is_now) row.setAttribute("aria-current", "true");
  return row;
}

function laneOf(lane, axis) {
  return rowOf(lane, trackOf(lane.marks, axis));
}

function foesOf(isCrowd) {
  const footer = fight.dead ? make("p", "dead", `Dead: ${fight.dead}`) : null;
  if (!isCrowd) return [make("ul", "lanes", ...fight.foes.map((each) => laneOf(each, fight.axis))), footer];
  const marks = flat(fight.foes.map((each) => each.marks));
  const all = { name: "Foes", side: "foe all", health: `${fight.foes_up} up`, status: [], marks };
  const crowd = make("ul", "crowd", ...fight.foes.map((each) => rowOf(each)));
  return [make("ul", "lanes", laneOf(all, fight.axis)), crowd, footer];
}

function comingOf([caveat, coming]) {
  const rows = coming.map((slot) =>
    slot.heading
      ? make("li", "heading", slot.heading)
      : make("li", "", make("span", "count", slot.count), " ", make("span", "", ...namedAct(slot))),
  );
  return [caveat ? make("p", "caveat", caveat) : null, make("ol", "", ...rows)];
}

// The seat. The die and the choices each have a place of their own, so no button ever moves.

function drawSeat() {
  part("seat").hidden = !seat;
  document.documentElement.classList.toggle("seated", Boolean(seat));
  if (!seat) return;
  const isSeated = seat.state === "seated";
  const die = isSeated ? seat.die : null;
  const choices = isSeated ? seat.choices : [];
  part("seat-title").className = isSeated ? "spoken" : "";
  fill("seat-title", isSeated ? `${seat.name}'s seat` : UNSEATED[seat.state](seat.name), (words) => [words]);
  fill("pc", seat.pc || null, ownPcOf);
  drawAnswer();

  part("pad").hidden = !die;
  fill("die-title", die ? `${seat.name}: ${die.name} for ${die.what}${EDGES[die.edge]}` : "", (words) => [words]);
  fill("die", die, facesOf);
  if (isNew("die offer", die && seat.die_offer) && die) {
    letSettle("die");
    if (navigator.vibrate) navigator.vibrate(80);
  }
  if (isNew("choice names", choices.map((each) => each.name))) letSettle("choices");
  fill("choices", choices, () => choices.map(choiceOf));
}

// They are dimmed meanwhile, so that a tap which does nothing is no surprise.
function letSettle(id) {
  const until = (settledAt[id] = Date.now() + SETTLING);
  part(id).setAttribute("aria-disabled", "true");
  setTimeout(() => settledAt[id] === until && part(id).removeAttribute("aria-disabled"), SETTLING);
}

function ownPcOf(pc) {
  return pc ? [make("ul", "lanes", rowOf(pc)), pc.when ? make("p", "when", pc.when) : null] : [];
}

function whatIsAsked() {
  return JSON.stringify([seat.state, seat.die, seat.given, seat.result, seat.answers, fight && fight.where]);
}

function complain(words) {
  complaint = words ? { words, about: whatIsAsked() } : null;
  drawAnswer();
}

function drawAnswer() {
  if (complaint && complaint.about !== whatIsAsked()) complaint = null;
  const isOwnRoll = rolled && rolled.number === seat.answers && seat.given === `You gave ${rolled.face}.`;
  const words = complaint ? [complaint.words] : [isOwnRoll ? rolled.words : seat.given, seat.result];
  fill("answer", words.filter(Boolean).join(" "), (text) => [text]);
}

function button(classes, onTap, ...children) {
  const element = make("button", classes, ...children);
  element.addEventListener("click", onTap);
  return element;
}

function facesOf(die) {
  if (!die) return [];
  part("die").dataset.size = die.faces > 12 ? "many" : "few";
  const least = die.dice.length;
  const faces = Array.from({ length: die.faces - least + 1 }, (_, place) => place + least);
  const buttons = faces.map((face) => button("face", () => give(face, null), `${face}`));
  return [...buttons, button("roll", () => roll(die), "Roll for me")];
}

// The page rolls, as the player would have, so that they see the die.
function roll(die) {
  const sum = () => die.dice.reduce((total, faces) => total + 1 + Math.floor(Math.random() * faces), 0);
  const sums = Array.from({ length: die.edge ? 2 : 1 }, sum);
  const face = die.edge === "adv" ? Math.max(...sums) : Math.min(...sums);
  const words = die.edge ? `You rolled ${sums.join(" and ")}, so ${face}.` : `You rolled ${face}.`;
  give(face, { number: seat.answers + 1, face, words });
}

function give(face, ownRoll) {
  if (tap("die", { offer: seat.die_offer, face })) rolled = ownRoll;
}

function choiceOf(choice) {
  const name = choice.left === null ? choice.name : `${choice.name} (${choice.left})`;
  const declare = () => choice.is_declared || tap("choices", { offer: seat.offer, choice: choice.name });
  const detail = make("span", "detail", choice.why_not || (choice.when && `acts ${choice.when}`));
  const element = button(choice.is_spell ? "choice spell" : "choice", declare, make("span", "", name), " ", detail);
  element.disabled = Boolean(choice.why_not);
  element.setAttribute("aria-pressed", choice.is_declared);
  return element;
}

// Whether it was sent.
function tap(id, message) {
  if (part(id).hasAttribute("aria-disabled")) return false;
  if (!link || link.readyState !== WebSocket.OPEN || isStale()) {
    complain(NOT_SENT);
    return false;
  }
  letSettle(id);
  complaint = null;
  link.send(JSON.stringify(message));
  return true;
}

// The link

function isStale() {
  return document.body.classList.contains("stale");
}

function showLink(isLive) {
  document.body.classList.toggle("stale", !isLive);
  fill("link", isLive ? "Live" : "Stale: no link. Reconnecting…", (words) => [words]);
}

function hear(event) {
  const message = JSON.parse(event.data);
  lastHeard = Date.now();
  showLink(true);
  if (complaint && complaint.words === NOT_SENT) complain("");
  if (message.answer in COMPLAINTS) complain(COMPLAINTS[message.answer]);
  if ("fight" in message) {
    ({ fight, seat } = message);
    drawSeat();
    drawFight();
  }
}

// Resolves once the link has closed, or has been silent for too long.
function follow(ticket) {
  const address = new URL(`live?ticket=${encodeURIComponent(ticket)}`, location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  const own = (link = new WebSocket(address));
  const began = Date.now();
  return new Promise((resolve) => {
    const watch = setInterval(() => Date.now() - Math.max(lastHeard, began) > STALE_AFTER && finish(), 500);
    function finish() {
      clearInterval(watch);
      own.onmessage = own.onclose = null;
      own.close();
      resolve();
    }
    own.onopen = () => secret && own.send(JSON.stringify({ seat: secret }));
    own.onmessage = hear;
    own.onclose = finish;
  });
}

async function keepFollowing() {
  for (;;) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), STALE_AFTER);
    try {
      const reply = await fetch("ticket", { signal: patience.signal });
      if (reply.ok) await follow(await reply.text());
    } catch (error) {
      // The server or the network is away, which the page says next.
    }
    showLink(false);
    await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
  }
}

addEventListener("hashchange", () => location.reload());
addEventListener("offline", () => link && link.onclose && link.onclose());
addEventListener("resize", fitField);
keepFollowing();
