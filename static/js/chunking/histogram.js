// A histogram of chunk sizes, from nothing up to the size limit.

import { element, part, setText } from "../shared/dom.js";
import { counted, number } from "../shared/wording.js";

const BINS = 20;

/**
 * @param {HTMLElement} view
 * @param {number[]} sizes
 * @param {number} limit
 * @param {string} unit
 */
export function drawHistogram(view, sizes, limit, unit) {
  const width = Math.ceil(limit / BINS);
  const counts = new Array(Math.ceil(limit / width)).fill(0);
  for (const size of sizes) counts[Math.floor(Math.max(size - 1, 0) / width)]++;
  const tallest = Math.max(...counts);
  const bars = counts.map((count, bin) => {
    const range = `${number(bin * width + 1)} to ${number(Math.min((bin + 1) * width, limit))}`;
    const bar = element("span", { title: `${counted(count, "chunk")} of ${range} ${unit}` });
    bar.style.height = `${(100 * count) / tallest}%`;
    return bar;
  });
  part(view, "histogram").replaceChildren(...bars);
  setText(part(view, "histogram-end"), `${number(limit)} ${unit}`);
  const sorted = Uint32Array.from(sizes).sort();
  const [least, median, most] = [0, sorted.length >> 1, sorted.length - 1].map((at) => sorted[at]);
  const summary = `Smallest ${number(least)}, median ${number(median)}, largest ${number(most)}`;
  setText(part(view, "sizes"), `${summary} ${unit}.`);
}
