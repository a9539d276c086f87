// Colours the cells of one floor. The work follows the size of the screen, not of the plan.

import { paletteColor } from "./dom.js";
import { NO_FLOOR, ZERO } from "./layer.js";
import { EXIT, WALL } from "./scene.js";

const FRONT_SHARE = 0.05; // of the timeline: how long newly reached floor glows
const SEE_THROUGH = 0x70ffffff; // lets the stripes of the unknown show

/** "#rrggbb" as an opaque pixel of ImageData. */
function pixelOf(color) {
  const [red, green, blue] = color.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  return (255 << 24) | (blue << 16) | (green << 8) | red;
}

/** From one pixel toward another, by `share` of 256. */
function mix(from, to, share) {
  const channels = (shift) =>
    ((((from >>> shift) & 0xff00ff) * (256 - share) + ((to >>> shift) & 0xff00ff) * share) >>> 8) &
    0xff00ff;
  return channels(0) | (channels(8) << 8);
}

function flameShades() {
  const stops = paletteColor("flames").split(",").map(pixelOf);
  return Int32Array.from({ length: 256 }, (_, shade) => {
    const place = shade * (stops.length - 1);
    return mix(stops[place >> 8], stops[(place >> 8) + 1], place & 255);
  });
}

const [PAPER, INK, WAY_OUT, LOST] = ["paper", "ink", "way-out", "lost"].map(paletteColor).map(pixelOf);
const FLAMES = flameShades();

function pixelsByLevel(layer) {
  const pixels = new Int32Array(layer.infinite + 1).fill(PAPER);
  for (const { first, color } of layer.bands) pixels.fill(pixelOf(color), first);
  return pixels;
}

const highest = (kept, value) => Math.max(kept, value);
const lowest = (kept, value) => (kept && kept < value ? kept : value);
const wallCount = (kept, ground) => kept + (ground === WALL);

export class Raster {
  #canvas = document.createElement("canvas");
  #context = this.#canvas.getContext("2d");
  #shrunk = new Map();
  #image;
  #painted;

  constructor(scene, floor) {
    Object.assign(this, { scene, floor });
  }

  /**
   * A canvas with one pixel for each block of `stride` by `stride` cells in `part`, which counts
   * in blocks. A block shows the worst of its cells.
   */
  paint(layer, time, part, stride) {
    const wanted = [layer.name, time, stride, ...Object.values(part)].join();
    if (wanted === this.#painted) return this.#canvas;
    this.#painted = wanted;
    if (this.#image?.width !== part.width || this.#image.height !== part.height) {
      Object.assign(this.#canvas, { width: part.width, height: part.height });
      this.#image = new ImageData(part.width, part.height);
    }
    this.#fill(new Int32Array(this.#image.data.buffer), layer, time, part, stride);
    this.#context.putImageData(this.#image, 0, 0);
    return this.#canvas;
  }

  #fill(pixels, layer, time, { left, top, width, height }, stride) {
    const { scene, floor } = this;
    const hazard = layer.ofSweep ? undefined : scene.layer("hazard");
    const shrink = (cells, keep) => cells && this.#shrink(cells, keep, stride);
    const ground = shrink(floor.ground, highest);
    const walls = stride > 1 && shrink(floor.ground, wallCount);
    const levels = shrink(floor.levels[layer.name], layer.highIsWorse ? highest : lowest);
    const unknown = shrink(floor.unknown[layer.name], highest);
    const arrival = hazard && shrink(floor.levels.hazard, lowest);
    const arrivalUnknown = hazard && shrink(floor.unknown.hazard, highest);

    const colors = (layer.pixels ??= pixelsByLevel(layer));
    const tooLate = layer.words.zero ? layer.levelAt(time) : NO_FLOOR;
    const reached = hazard ? hazard.levelAt(time) : NO_FLOOR;
    const now = hazard ? ZERO + time * hazard.perUnit : 0;
    const fading = hazard ? 255 / Math.max(FRONT_SHARE * scene.duration * hazard.perUnit, 3) : 0;
    const inkPerWall = 256 / stride ** 2;
    const across = Math.ceil(scene.columns / stride);

    for (let row = 0, out = 0; row < height; row++) {
      for (let at = (top + row) * across + left, end = at + width; at < end; at++) {
        const level = levels[at];
        let pixel;
        if (level === NO_FLOOR) {
          pixel = ground[at] === WALL && !walls ? INK : PAPER;
        } else if (arrival && arrival[at] <= reached) {
          const shade = Math.min((now - arrival[at]) * fading, 255) | 0;
          pixel = arrivalUnknown && arrivalUnknown[at] ? 0 : FLAMES[shade];
        } else if (ground[at] >= EXIT) {
          pixel = WAY_OUT;
        } else {
          pixel = level <= tooLate ? LOST : colors[level];
          if (unknown && unknown[at]) pixel &= SEE_THROUGH;
        }
        pixels[out++] = walls && walls[at] ? mix(pixel, INK, (walls[at] * inkPerWall) | 0) : pixel;
      }
    }
  }

  #shrink(cells, keep, stride) {
    if (stride === 1) return cells;
    if (!this.#shrunk.has(cells)) this.#shrunk.set(cells, {});
    const { rows, columns } = this.scene;
    return (this.#shrunk.get(cells)[`${keep.name} ${stride}`] ??= shrunk(cells, rows, columns, keep, stride));
  }
}

/** One number for each block, kept from those of its cells that are not zero. */
function shrunk(cells, rows, columns, keep, stride) {
  const across = Math.ceil(columns / stride);
  const blocks = new Int32Array(across * Math.ceil(rows / stride));
  const halvings = Math.log2(stride);
  for (let row = 0, at = 0; row < rows; row++) {
    const first = (row >> halvings) * across;
    for (let column = 0; column < columns; column++, at++) {
      const block = first + (column >> halvings);
      if (cells[at]) blocks[block] = keep(blocks[block], cells[at]);
    }
  }
  return blocks;
}
