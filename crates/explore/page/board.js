// A board: the server's diagram, with layers of the page's own over it.

import { parseSvg, svg } from "./dom.js";

/** @import { Color, Picture, Point } from "./api.js" */

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** Half the distance between two lines of a diagram. */
const HALF = 16;

/** @type {(point: Point) => [number, number]} */
const columnAndRow = (point) => [LETTERS.indexOf(point[0]), LETTERS.indexOf(point[1])];

export class BoardView {
  /** @type {Picture} */
  #picture = { svg: "", columns: [], rows: [], names: [], stones: "", region: null };
  #layers = { region: svg("g", {}), letters: svg("g", {}), own: svg("g", {}), pointer: svg("g", {}) };
  #overlay = svg("svg", { "aria-hidden": true }, ...Object.values(this.#layers));
  #size = { width: 1, height: 1 };

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** @param {Picture} picture */
  show(picture) {
    const diagram = parseSvg(picture.svg);
    const { width, height } = diagram.viewBox.baseVal;
    [this.#picture, this.#size] = [picture, { width, height }];
    this.#overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.element.style.setProperty("--aspect", String(width / height));
    this.element.replaceChildren(diagram, this.#overlay);
    this.showRegion();
  }

  /** @param {[Point, Point] | null} corners */
  showRegion(corners = this.#picture.region) {
    if (!corners) {
      return this.draw("region");
    }
    const [[x1, y1], [x2, y2]] = corners.map((point) => this.#at(point));
    const [x, y] = [Math.min(x1, x2) - HALF, Math.min(y1, y2) - HALF];
    const [width, height] = [Math.abs(x1 - x2) + 2 * HALF, Math.abs(y1 - y2) + 2 * HALF];
    const d = `M0 0H${this.#size.width}V${this.#size.height}H0zM${x} ${y}h${width}v${height}H${x}z`;
    this.draw(
      "region",
      svg("path", { class: "outside", d }),
      svg("rect", { class: "region", x, y, width, height, rx: 3 }),
    );
  }

  /**
   * @param {"region" | "letters" | "own" | "pointer"} layer
   * @param {SVGElement[]} shapes
   */
  draw(layer, ...shapes) {
    this.#layers[layer].replaceChildren(...shapes);
  }

  /** @type {(point: Point, kind: string, radius?: number) => SVGElement} */
  circle(point, kind, radius = HALF - 1) {
    const [cx, cy] = this.#at(point);
    return svg("circle", { class: kind, cx, cy, r: radius });
  }

  /** @type {(point: Point, color: Color, letter: string, style?: import("./dom.js").Attributes) => SVGElement} */
  letter(point, color, letter, style = {}) {
    const [x, y] = this.#at(point);
    return svg(
      "g",
      { class: "letter", ...style },
      this.circle(point, color, 11),
      svg("text", { x, y: y + 4.7 }, letter),
    );
  }

  /** The point under the pointer. With `isLoose`, the nearest one however far it is. */
  pointAt(/** @type {MouseEvent} */ event, isLoose = false) {
    const box = this.element.getBoundingClientRect();
    const scale = this.#size.width / box.width;
    const nearest = (/** @type {number[]} */ lines, /** @type {number} */ offset) => {
      const line = Math.round((offset * scale - lines[0]) / (2 * HALF));
      return LETTERS[isLoose ? Math.max(0, Math.min(line, lines.length - 1)) : line];
    };
    const { columns, rows } = this.#picture;
    const [column, row] = [nearest(columns, event.clientX - box.left), nearest(rows, event.clientY - box.top)];
    return column && row && this.has(column + row) ? column + row : null;
  }

  /** The point so far away, or the last before the edge. */
  step(/** @type {Point} */ point, right = 0, down = 0) {
    const [[column, row], { columns, rows }] = [columnAndRow(point), this.#picture];
    const letter = (/** @type {number} */ line, /** @type {number[]} */ lines) =>
      LETTERS[Math.max(0, Math.min(line, lines.length - 1))];
    return letter(column + right, columns) + letter(row + down, rows);
  }

  /** @param {Point} point */
  has(point) {
    return this.#at(point).every((place) => place !== undefined);
  }

  /** @type {(point: Point) => { name: string, stone: Color | undefined }} */
  describe(point) {
    const [[column, row], { columns, names, stones }] = [columnAndRow(point), this.#picture];
    const stone = /** @type {Record<string, Color>} */ ({ X: "B", O: "W" })[stones.split("/")[row]?.[column]];
    return { name: names[row * columns.length + column], stone };
  }

  /** @param {Point} point */
  #at(point) {
    const [column, row] = columnAndRow(point);
    return [this.#picture.columns[column], this.#picture.rows[row]];
  }
}
