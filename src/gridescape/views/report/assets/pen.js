// Draws the shapes that lie over a map: lines, badges and labels, each with a pale outline.

import { paletteColor } from "./dom.js";

const WHITE = "#fff";
const FONT = getComputedStyle(document.body).fontFamily;

export class Pen {
  #labels = [];

  constructor(context, width) {
    Object.assign(this, { context, width });
    Object.assign(context, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
    this.ink = paletteColor("ink");
  }

  line(path, color, width, dashes = []) {
    this.#stroke(path, "#fffc", width + 2.5);
    this.context.setLineDash(dashes);
    this.#stroke(path, color, width);
    this.context.setLineDash([]);
  }

  /** A shape of symbols.js, which is drawn for a radius of 10. */
  symbol([x, y], { outline, glyph }, color, radius) {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.scale(radius / 10, radius / 10);
    this.#stroke(outline, WHITE, 3.5);
    context.fillStyle = color;
    context.fill(outline);
    if (glyph) this.#stroke(glyph, WHITE, 2.2);
    context.restore();
  }

  text([x, y], words, size, color, align) {
    Object.assign(this.context, { font: `600 ${size}px ${FONT}`, fillStyle: color, textAlign: align });
    this.context.fillText(words, x, y + 0.5);
  }

  /** A name above or below a point. It is left out where it would cover another. */
  label([x, y], words, color, clearance) {
    const { context } = this;
    if (x < 0 || x > this.width) return;
    context.font = `600 11px ${FONT}`;
    const [width, height] = [context.measureText(words).width + 10, 17];
    const left = Math.max(Math.min(x - width / 2, this.width - width - 2), 2);
    const isFree = (top) =>
      top >= 0 &&
      !this.#labels.some(
        (box) => Math.abs(box.top - top) < height && left < box.right && box.left < left + width,
      );
    const top = [y - clearance - height, y + clearance].find(isFree);
    if (top === undefined) return;
    this.#labels.push({ left, right: left + width, top });
    context.beginPath();
    context.roundRect(left, top, width, height, 5);
    context.fillStyle = "#ffffffe8";
    context.fill();
    this.text([left + 5, top + height / 2], words, 11, color, "left");
  }

  #stroke(path, color, width) {
    Object.assign(this.context, { strokeStyle: color, lineWidth: width });
    this.context.stroke(path);
  }
}
