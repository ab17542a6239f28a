// The bytes that one event touches: a warp's request against sectors or banks, or a cache line.
/* global INK, FAINT, RED, shape, canvas, words, colourOf, laneName */
/* exported drawMemory, wasteOf */
'use strict';

const GRID = { left: 62, top: 46, width: 576, row: 13 };
const MIDDLE = { 'text-anchor': 'middle', 'font-size': 10 };
const WASTED = '#fde3c0';
const MAX_LINES = 8;

/** Empty rows of `bytes` bytes, one for each address in `starts`. `cell` draws on them.
 * @param {number[]} starts @param {number} bytes @param {string} title @param {number} below, for further rows of text
 * @param {string} across, what the columns are */
function drawRows(starts, bytes, title, below, across = 'byte') {
    const bottom = GRID.top + starts.length * GRID.row;
    const svg = canvas(GRID.left + GRID.width + 10, bottom + 8 + below * 16);
    const xOf = offset => GRID.left + offset * GRID.width / bytes;
    const cell = (address, size, attributes, label) => {
        const offset = address % bytes;
        const [x, right] = [xOf(offset), xOf(Math.min(offset + size, bytes))];
        const y = GRID.top + starts.indexOf(address - offset) * GRID.row;
        shape(svg, 'rect', { x, y, width: right - x, height: GRID.row, stroke: '#fff', ...attributes });
        if (label !== undefined)
            words(svg, (x + right) / 2, y + GRID.row / 2 - 0.5, label, { ...MIDDLE, fill: '#fff' });
    };
    words(svg, 6, 12, title, { 'font-weight': 'bold' });
    words(svg, GRID.left - 6, GRID.top - 10, across, { 'text-anchor': 'end', fill: FAINT });
    starts.forEach((start, row) => {
        words(svg, GRID.left - 6, GRID.top + (row + 0.5) * GRID.row, start - starts[0], { 'text-anchor': 'end', fill: FAINT });
        cell(start, bytes, { fill: '#f1f3f6' });
    });
    return { svg, cell, xOf, bottom };
}

/** @param {number[]} addresses @param {number} unit @returns {number[]} each unit that they are in, by its start */
const unitsOf = (addresses, unit) => [...new Set(addresses.map(address => address - address % unit))].sort((a, b) => a - b);

/** Each lane's bytes, with its number. @param {Object} event @param {Function} cell @param {Function} colourAt */
function drawLanes({ addresses, size }, cell, colourAt) {
    addresses.forEach((address, lane) => {
        if (address !== null && addresses.indexOf(address) === lane)
            cell(address, size, { fill: colourAt(address) },
                size < 4 ? undefined : `${lane}${addresses.lastIndexOf(address) > lane ? '+' : ''}`);
    });
}

/** @param {Object} event @param {number[]} active, its addresses @returns {SVGElement} */
function drawSectors(event, active) {
    const sectors = unitsOf(active, 32);
    const used = new Set(active).size * event.size;
    const { svg, cell, xOf, bottom } = drawRows(unitsOf(active, 128), 128,
        `Global memory: ${sectors.length * 32} bytes move in ${sectors.length} sector${sectors.length > 1 ? 's' : ''}, and ${used} are used`, 1);
    for (let sector = 0; sector < 4; sector++)
        words(svg, xOf(32 * sector + 16), GRID.top - 10, 'a sector of 32 bytes', { ...MIDDLE, fill: FAINT });
    for (const sector of sectors)
        cell(sector, 32, { fill: WASTED, stroke: colourOf(1) });
    drawLanes(event, cell, () => colourOf(0));
    words(svg, 6, bottom + 12, 'Blue: used by the lane with that number (+ means several). Orange: moved but not used.', { fill: FAINT });
    return svg;
}

/** A wide request is served in groups of lanes, and only lanes of one group conflict.
 * @param {Object} event @returns {number[]} the turns that each bank needs */
function bankTurns(event) {
    const width = Math.min(Math.max(event.size, 4), 16);
    const turns = Array(32).fill(0);
    for (let first = 0; first < 32; first += 128 / width) {
        const group = unitsOf(event.addresses.slice(first, first + 128 / width).filter(address => address !== null), width);
        turns.forEach((most, bank) => {
            turns[bank] = Math.max(most, group.filter(start => start % 128 === 4 * bank - 4 * bank % width).length);
        });
    }
    return turns;
}

/** @param {Object} event @param {number[]} active, its addresses @returns {SVGElement} */
function drawBanks(event, active) {
    const turns = bankTurns(event);
    const worst = Math.max(...turns);
    const { svg, cell, xOf, bottom } = drawRows(unitsOf(active, 128), 128,
        `Shared memory: ${worst > 1 ? `a ${worst}-way bank conflict` : 'no bank conflict'}`, 2, 'bank');
    turns.forEach((count, bank) => {
        words(svg, xOf(4 * bank + 2), GRID.top - 10, bank, { ...MIDDLE, fill: FAINT });
        if (count > 0)
            words(svg, xOf(4 * bank + 2), bottom + 10, count, { ...MIDDLE, fill: count > 1 ? RED : INK, 'font-weight': 'bold' });
    });
    words(svg, GRID.left - 6, bottom + 10, 'turns', { 'text-anchor': 'end', fill: FAINT });
    drawLanes(event, cell, address => (turns[Math.floor(address % 128 / 4)] > 1 ? RED : colourOf(0)));
    words(svg, 6, bottom + 28, 'Each column is a bank, which serves one row in a turn. A cell has its lane\'s number.', { fill: FAINT });
    return svg;
}

/** Each byte has the colour of the thread that wrote it last.
 * @param {Object} picture @param {number} index of the event @returns {SVGElement} */
function drawCacheLines(picture, index) {
    const event = picture.events[index];
    const lanes = [...new Set(picture.events.filter(each => each.kind !== 'note').map(each => each.lane))].sort((a, b) => a - b);
    const lineOf = write => write.addresses[0] - write.addresses[0] % 64;
    const writes = picture.events.slice(0, index + 1).filter(write => write.memory === event.memory);
    const lines = [...new Set(writes.map(lineOf).reverse())].slice(0, MAX_LINES).sort((a, b) => a - b);
    const writers = [...new Set(writes.filter(write => lineOf(write) === lineOf(event)).map(write => write.lane))].sort((a, b) => a - b);
    const { svg, cell, xOf, bottom } = drawRows(lines, 64,
        `Cache lines: this one has had ${writers.length} writer${writers.length > 1 ? 's' : ''} so far`, Math.ceil(writers.length / 5));
    for (let byte = 0; byte < 64; byte += 8)
        words(svg, xOf(byte), GRID.top - 10, `+${byte}`, { fill: FAINT });
    for (const write of writes.filter(each => lines.includes(lineOf(each))))
        cell(write.addresses[0], write.size, { fill: colourOf(lanes.indexOf(write.lane)) });
    cell(event.addresses[0], event.size, { fill: 'none', stroke: INK, 'stroke-width': 2.5 });
    writers.forEach((lane, at) => words(svg, GRID.left + at % 5 * 115, bottom + 12 + Math.floor(at / 5) * 16,
        `\u25a0 ${laneName(picture, lane)}`, { fill: colourOf(lanes.indexOf(lane)) }));
    return svg;
}

/** @param {Object} picture @param {number} index of an event that touches memory @returns {SVGElement} */
function drawMemory(picture, index) {
    const event = picture.events[index];
    if (event.memory === 'cache line')
        return drawCacheLines(picture, index);
    return (event.memory === 'banks' ? drawBanks : drawSectors)(event, event.addresses.filter(address => address !== null));
}

/** @param {Object} event @returns {number} how many times its least cost a request pays; 1 for a cache line, and else 0 */
function wasteOf(event) {
    if (event.memory === 'banks')
        return Math.max(...bankTurns(event));
    if (event.memory !== 'sectors')
        return event.memory ? 1 : 0;
    const active = event.addresses.filter(address => address !== null);
    return unitsOf(active, 32).length / Math.ceil(new Set(active).size * event.size / 32);
}
