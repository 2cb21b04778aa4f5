// Requests to the server, and the shapes of its answers, which src/api/ defines.

/**
 * @typedef {"B" | "W"} Color
 * @typedef {string} Point As in SGF.
 * @typedef {Record<string, string>} Address Parameters, of which an empty one is left out.
 * @typedef {{ name: string, games: number }} Counted
 * @typedef {{ color: Color, point: Point, name: string }} Move
 * @typedef {Move & { hits: number, wins: number, losses: number, years: number[] | null }} Next
 * @typedef {{ year: number, searched: number, games: number, hits: number, next: number[] }} Year
 * @typedef {Record<string, string | number | null>} Fields As `kifu list` names them.
 * @typedef {Fields & { index: number }} Row
 * @typedef {{ edit: string, [name: string]: unknown }} Edit
 */

/**
 * @typedef {object} Status
 * @property {string[]} inputs
 * @property {number | null} progress
 * @property {number} games
 * @property {number} repairs
 * @property {number} passed_over
 * @property {number} errors
 * @property {string[]} first_errors
 * @property {Counted[] | null} sizes
 *
 * @typedef {object} Picture
 * @property {string} svg
 * @property {number[]} columns
 * @property {number[]} rows
 * @property {string[]} names
 * @property {string} stones
 * @property {[Point, Point] | null} region
 *
 * @typedef {object} Board
 * @property {Address} address
 * @property {Picture} picture
 * @property {Color} turn
 * @property {Move[]} moves
 * @property {boolean} is_in_order
 *
 * @typedef {object} Answer
 * @property {number} searched
 * @property {number} games
 * @property {number} hits
 * @property {number} listed
 * @property {number} ranked_in_dan
 * @property {Next[]} next
 * @property {Year[]} years
 * @property {string} command
 *
 * @typedef {object} Game
 * @property {Fields} fields
 * @property {boolean} is_swapped
 * @property {number[]} main_line
 * @property {number | null} matched_at
 * @property {{ svg: string, start: number, end: number } | null} graph
 *
 * @typedef {object} GameNode
 * @property {Picture} picture
 * @property {Address} address
 * @property {number[]} line
 * @property {number} moves
 * @property {Color} turn
 * @property {Branch | null} last_move
 * @property {[number, number]} captures
 * @property {string[]} comments
 * @property {Branch[]} children
 * @property {number[]} siblings
 * @typedef {{ node: number, color: Color | null, point: Point | null, name: string }} Branch
 *
 * @typedef {{ fields: Fields, parts: Part[] }} Followed
 * @typedef {object} Part
 * @property {string} name
 * @property {Address} address
 * @property {number} games
 * @property {number | null} number
 * @property {Move | null} played
 */

const STOPPED = "the explorer has stopped; run kifu explore again, and open the address that it prints";

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => null);
  if (!response || response.status === 403) {
    throw new Error(STOPPED);
  }
  if (!response.ok) {
    throw new Error((await response.text()) || "the address is too long; start afresh");
  }
  return response.json();
}

/** Requests of which only the latest counts. The server stops its work on the others. */
export class Latest {
  #controller = new AbortController();

  /**
   * @param {string} path
   * @param {RequestInit} [options]
   * @returns {Promise<any>} It never settles if another request is made first.
   */
  request(path, options) {
    this.cancel();
    const { signal } = this.#controller;
    return new Promise((resolve, reject) => {
      request(path, { ...options, signal }).then(
        (answer) => signal.aborted || resolve(answer),
        (error) => signal.aborted || reject(error),
      );
    });
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}
