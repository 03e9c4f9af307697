import { config } from "./config.js";

/** A failure with a sentence fit to show. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {number[]} [pages] Those that it is about.
   */
  constructor(code, message, pages = []) {
    super(message);
    this.code = code;
    this.pages = pages;
  }
}

/** @param {keyof typeof config.refusals} code One that the command has too, in the same words. */
export const sharedRefusal = (code) => new Refusal(code, config.refusals[code]);
