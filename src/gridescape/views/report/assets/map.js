// Puts one frame on the canvas: each floor's colours, then the marks over them.

import { byId, element, paletteColor, roundNumber } from "./dom.js";
import { drawMarks } from "./marks.js";
import { Pen } from "./pen.js";
import { Raster } from "./raster.js";

const CRISP_FROM = 3; // pixels a cell; smaller cells are smoothed
const LONGEST_RULER = 120;

export const canvas = byId("map");
const context = canvas.getContext("2d", { alpha: false });
const rasters = new WeakMap();

/** The pattern that marks the unknown. */
export function stripes() {
  const tile = element("canvas", { width: 8, height: 8 }).getContext("2d");
  tile.fillStyle = paletteColor("unknown");
  tile.fillRect(0, 0, 8, 8);
  Object.assign(tile, { strokeStyle: paletteColor("unknown-stripe"), lineWidth: 1.6 });
  tile.stroke(new Path2D("M-4 4l8-8M0 8l8-8M4 12l8-8"));
  return tile.canvas;
}

const STRIPES = context.createPattern(stripes(), "repeat");

export function drawMap(view) {
  const { scene, camera } = view;
  const [width, height] = [camera.width, camera.height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.fillStyle = paletteColor("paper");
  context.fillRect(0, 0, camera.width + 1, camera.height + 1);

  const pen = new Pen(context, camera.width);
  for (const [index, floor] of view.floors) {
    drawFloor(view, index, floor);
    const [x, y] = camera.cornerOf(index);
    if (camera.caption) pen.text([x, y - 12], scene.floors[index].name, 12, pen.ink, "left");
  }
  drawMarks(pen, camera, view);
  drawRuler(scene, camera);
  canvas.classList.toggle("zoomed", camera.zoomed);
}

function drawFloor({ scene, camera, layer, time }, index, floor) {
  const stride = 2 ** Math.max(Math.floor(Math.log2(1 / camera.scale)), 0);
  const part = camera.visiblePart(index, stride);
  if (!part) return;
  if (!rasters.has(floor)) rasters.set(floor, new Raster(scene, floor));
  const picture = rasters.get(floor).paint(layer, time, part, stride);

  // The last block may reach past the edge of the plan.
  const width = Math.min(part.width, scene.columns / stride - part.left);
  const height = Math.min(part.height, scene.rows / stride - part.top);
  const [x, y] = camera.cornerOf(index);
  const block = camera.scale * stride;
  const box = [x + part.left * block, y + part.top * block, Math.max(width * block, 1), Math.max(height * block, 1)];
  if (scene.layers.some((each) => each.partlyUnknown)) {
    context.fillStyle = STRIPES;
    context.fillRect(box[0] + 1, box[1] + 1, box[2] - 2, box[3] - 2);
  }
  context.imageSmoothingEnabled = camera.scale < CRISP_FROM;
  context.drawImage(picture, 0, 0, width, height, ...box);
}

function drawRuler({ frame }, camera) {
  const ruler = byId("ruler");
  ruler.hidden = !frame;
  if (!frame) return;
  const pixelsPerMetre = camera.scale / frame.across;
  const metres = roundNumber(LONGEST_RULER / pixelsPerMetre);
  ruler.style.width = `${metres * pixelsPerMetre}px`;
  if (ruler.textContent !== `${metres} m`) ruler.textContent = `${metres} m`;
}
