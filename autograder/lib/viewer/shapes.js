// Making SVG. Shapes carry their own colours, so a saved picture needs no style sheet.
/* exported INK, FAINT, RED, CHARACTER, shape, canvas, words, arrow, colourOf, laneName */
'use strict';

const INK = '#1c2430';
const FAINT = '#6b7582';
const RED = '#b3261e';
const CHARACTER = 6.7;
const COLOURS = ['#2b6cb0', '#c77700', '#2e7d4f', '#8e4ec6', '#0b8793', '#b83280', '#6b6b00', '#5a6572'];

/** @param {number} index @returns {string} */
const colourOf = index => COLOURS[index % COLOURS.length];

/** @param {{lanes: string[]}} picture @param {number} lane @returns {string} */
const laneName = (picture, lane) => picture.lanes[lane] || `lane ${lane}`;

/** @param {?Element} parent @param {string} name @param {Object} attributes @returns {SVGElement} */
function shape(parent, name, attributes = {}) {
    const element = document.createElementNS('http://www.w3.org/2000/svg', name);
    for (const [key, value] of Object.entries(attributes))
        element.setAttribute(key, value);
    return parent ? parent.appendChild(element) : element;
}

/** @param {number} width @param {number} height @returns {SVGElement} */
function canvas(width, height) {
    const svg = shape(null, 'svg', { width, height, 'font-family': 'monospace', 'font-size': 11 });
    shape(svg, 'rect', { width, height, fill: '#fff' });
    return svg;
}

/** y is the middle of the line.
 * @param {Element} parent @param {number} x @param {number} y @param {string|number} text @param {Object} attributes */
function words(parent, x, y, text, attributes = {}) {
    shape(parent, 'text', { x, y: y + 4, fill: INK, ...attributes }).textContent = text;
}

/** It bends by `bow` pixels, so that arrows in opposite directions stay apart.
 * @param {Element} parent @param {{x: number, y: number}} from @param {{x: number, y: number}} to
 * @param {string} colour @param {number} bow */
function arrow(parent, from, to, colour, bow) {
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const x = (from.x + to.x) / 2 - bow * (to.y - from.y) / length;
    const y = (from.y + to.y) / 2 + bow * (to.x - from.x) / length;
    shape(parent, 'path', { d: `M${from.x} ${from.y}Q${x} ${y} ${to.x} ${to.y}`, fill: 'none', stroke: colour,
        'stroke-width': colour === RED ? 2 : 1.2 });
    shape(parent, 'path', { class: 'head', d: 'M-4 0L-12 -3.5V3.5Z', fill: colour,
        transform: `translate(${to.x} ${to.y}) rotate(${Math.atan2(to.y - y, to.x - x) * 180 / Math.PI})` });
}
