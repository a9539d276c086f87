// Small helpers for the page. Text only ever enters it as text nodes.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A colour of the map, as palette.py set it. */
export function paletteColor(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export function spell(number, decimals = 0) {
  const digits = Math.max(decimals, 0);
  const style = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return number.toLocaleString("en", style);
}

/** The last of 1, 2, 5, 10, 20... or of their tenths that is at most this. */
export function roundNumber(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  const digit = [5, 2].find((each) => each * power <= most) ?? 1;
  return Number((digit * power).toPrecision(1));
}

/** A row of tabs or radio buttons: one stop for Tab, and the arrow keys within it. */
export class Choice {
  constructor(row, choose) {
    this.row = row;
    const tabs = row.getAttribute("role") === "tablist";
    [this.role, this.state] = tabs ? ["tab", "aria-selected"] : ["radio", "aria-checked"];
    this.choose = choose;
    row.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** Each option is a value and its label. */
  offer(options) {
    this.values = options.map(([value]) => value);
    const buttons = options.map(([value, label]) => {
      const button = element("button", { onclick: () => this.choose(value) }, label);
      button.setAttribute("role", this.role);
      return button;
    });
    this.row.replaceChildren(...buttons);
  }

  mark(chosen) {
    [...this.row.children].forEach((button, index) => {
      const isChosen = this.values[index] === chosen;
      button.setAttribute(this.state, isChosen);
      button.tabIndex = isChosen ? 0 : -1;
      if (isChosen) this.row.scrollLeft = button.offsetLeft - this.row.clientWidth / 2;
    });
  }

  #onKey(event) {
    const buttons = [...this.row.children];
    const at = buttons.indexOf(event.target);
    const moves = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1 };
    const to = { ...moves, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const button = buttons.at(to % buttons.length);
    button.focus();
    button.click();
  }
}
