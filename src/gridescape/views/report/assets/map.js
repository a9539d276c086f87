// Puts one frame on the canvas: each floor's colours, the routes, the walls, the symbols.

import { byId, element, paletteColor, roundNumber } from "./dom.js";
import { drawRoutes, drawSymbols } from "./marks.js";
import { Pen } from "./pen.js";
import { Raster } from "./raster.js";

const CRISP_FROM = 3; // pixels a cell; smaller cells are smoothed
const LONGEST_RULER = 120;

export const canvas = byId("map");
const context = canvas.getContext("2d", { alpha: false });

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
  const panels = view.floors.flatMap(([index, floor]) => panelOf(view, index, floor) ?? []);
  context.imageSmoothingEnabled = camera.scale < CRISP_FROM;
  context.fillStyle = STRIPES;
  for (const { raster, part, source, box } of panels) {
    const [x, y, wide, tall] = box;
    if (scene.layer("hazard")?.partlyUnknown) context.fillRect(x + 1, y + 1, wide - 2, tall - 2);
    context.drawImage(raster.colors(part, view.layer, view.time), ...source, ...box);
  }
  drawRoutes(pen, view);
  // The walls come after, so that a route which hugs a wall never hides it.
  for (const { raster, part, source, box } of panels) context.drawImage(raster.walls(part), ...source, ...box);
  for (const index of camera.caption ? camera.floors : []) {
    const [x, y] = camera.cornerOf(index);
    pen.text([x, y - 12], scene.floors[index].name, 12, pen.ink, "left", scene.columns * camera.scale);
  }
  drawSymbols(pen, view);
  drawRuler(scene, camera);
  canvas.classList.toggle("zoomed", camera.zoomed);
}

/** Which pixels of a floor's pictures go where on the screen, if any do. */
function panelOf({ scene, camera }, index, floor) {
  const part = camera.visiblePart(index);
  if (!part) return undefined;
  // The last block may reach past the edge of the plan.
  const width = Math.min(part.width, scene.columns / part.stride - part.left);
  const height = Math.min(part.height, scene.rows / part.stride - part.top);
  const [x, y] = camera.cornerOf(index);
  const block = camera.scale * part.stride;
  const size = [width, height].map((blocks) => Math.max(blocks * block, 1));
  const box = [x + part.left * block, y + part.top * block, ...size];
  return { raster: (floor.raster ??= new Raster(scene, floor)), part, source: [0, 0, width, height], box };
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
