// The chosen spot: its numbers, whether one can still leave it, and by which way.

import { byId, element } from "./dom.js";
import { ZERO } from "./layer.js";
import { FLOOR, WALL } from "./scene.js";

const MOST_LEGS = 12;

export class Spot {
  static async at(scene, cell) {
    return Object.assign(new Spot(), { scene }, await scene.inspect(cell));
  }

  reading(name) {
    return this.readings.find(({ layer }) => layer.name === name);
  }

  /** Whether there is a route that is safe at least at the start. */
  get hasRoute() {
    const [travel, leaveBy] = [this.reading("travel"), this.reading("leave-by")];
    if (this.ground < FLOOR || !travel) return false;
    return leaveBy ? leaveBy.level > ZERO : travel.level < travel.layer.infinite;
  }

  isLateAt(time) {
    const leaveBy = this.reading("leave-by");
    return Boolean(leaveBy) && leaveBy.level <= leaveBy.layer.levelAt(time);
  }

  /** A sentence on setting off at this time, and whether it is bad news. */
  adviceAt(time) {
    const [travel, leaveBy] = [this.reading("travel"), this.reading("leave-by")];
    if (travel.level === travel.layer.infinite)
      return ["No route leads from here to an exit.", true];
    if (!leaveBy) return ["The quickest way out is drawn.", false];
    if (!this.isLateAt(time)) return ["Setting off now, the safest route gets out.", false];
    if (leaveBy.unknown) return ["Setting off now, no route is known to be safe.", true];
    return [
      this.hasRoute ? "It is now too late to set off." : "No route is safe, even at the start.",
      true,
    ];
  }

  /** The floors that the route passes, in order. */
  get legs() {
    const floors = this.route.map((cell) => this.scene.locate(cell).floor);
    return floors.filter((floor, index) => floor !== floors[index - 1]);
  }
}

export function showSpot(spot, showFloor) {
  const hint = (words) => element("p", { className: "hint" }, words);
  if (!spot) {
    byId("spot").replaceChildren(
      hint("Choose any spot on the map for its numbers and its safest route."),
    );
    return;
  }
  const parts = [element("p", { className: "place" }, spot.scene.placeName(spot.cell))];
  if (spot.ground < FLOOR) {
    parts.push(
      hint(spot.ground === WALL ? "A wall." : "Outdoors, sealed off or too narrow: not counted."),
    );
  } else {
    parts.push(element("dl", { className: "readings" }, ...spot.readings.map(readingRow)));
    if (spot.reading("travel")) parts.push(element("p", { id: "advice", className: "advice" }));
    if (spot.hasRoute) parts.push(legList(spot, showFloor));
  }
  byId("spot").replaceChildren(...parts);
}

/** It is rewritten only when it changes, so that a screen reader says it once. */
export function showAdvice(spot, time) {
  const advice = byId("advice");
  if (!advice) return;
  const [sentence, alarming] = spot.adviceAt(time);
  const words = spot.scene.worstFires.length ? `${sentence} (In the worst fire.)` : sentence;
  if (advice.textContent !== words) advice.textContent = words;
  advice.classList.toggle("alarming", alarming);
}

function readingRow({ layer, level, unknown }) {
  return element(
    "div",
    {},
    element("dt", {}, layer.title),
    element("dd", {}, layer.describe(level, unknown)),
  );
}

function legList({ scene, legs, exit }, showFloor) {
  const link = (floor) =>
    element("button", { onclick: () => showFloor(floor) }, scene.floors[floor].name);
  const stops = scene.floors.length > 1 ? legs.map(link) : ["Here"];
  if (stops.length > MOST_LEGS) stops.splice(MOST_LEGS / 2, stops.length - MOST_LEGS, "…");
  const items = [...stops, exit ?? "The edge"].map((stop) => element("li", {}, stop));
  return element("ol", { className: "legs", ariaLabel: "Safest route" }, ...items);
}
