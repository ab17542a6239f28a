// The timeline: a column for each thread, rank or stream, with time running down the page.
/* global INK, FAINT, RED, CHARACTER, shape, canvas, words, arrow, colourOf, laneName */
/* exported ROW, drawTimeline */
'use strict';

const ROW = 20;
const MARGIN = 70;
const MAX_SCALED_HEIGHT = 480;

/** Gives each event its y, and one that lasts its `bottom`. Returns the height, and the rows that
 * cross all lanes: a time's label, or a fold.
 * @param {{clock: string, events: Object[]}} picture, with its events in the order of time */
function placeRows({ clock, events }) {
    const times = [...new Set(events.flatMap(event => [event.time, event.until ?? event.time]))].sort((a, b) => a - b);
    const scaledHeight = Math.min(MAX_SCALED_HEIGHT, 2 * ROW * times.length);
    const scale = clock === 'microseconds' ? scaledHeight / (times[times.length - 1] - times[0] || 1) : 0;
    const tops = new Map();
    const marks = [];
    const folds = [];
    let y = 8;
    let next = 0;
    times.forEach((time, index) => {
        const first = next;
        while (next < events.length && events[next].time === time)
            next++;
        const together = events.slice(first, next);
        const folded = together.reduce((sum, event) => sum + event.folded, 0);
        if (folded > 0) {
            folds.push({ y, folded });
            y += ROW;
        }
        tops.set(time, y);
        if (clock === 'rounds' && time >= 1 && Math.floor(time) !== Math.floor(times[index - 1]))
            marks.push({ y, label: `round ${Math.floor(time)}` });
        else if (scale > 0 && (marks.length === 0 || y >= marks[marks.length - 1].y + ROW))
            marks.push({ y, label: `${Number(time.toPrecision(4))} \u00b5s` });

        const used = new Map();
        let floor = 0;
        let rows = 0;
        for (const event of together) {
            const row = event.kind === 'note' ? rows : Math.max(floor, used.get(event.lane) ?? 0);
            event.y = y + (row + 0.5) * ROW;
            used.set(event.lane, row + 1);
            rows = Math.max(rows, row + 1);
            floor = event.kind === 'note' ? rows : floor;
        }
        const slope = clock === 'rounds' && rows > 0 ? ROW / 2 : 0;
        y += Math.max(rows * ROW + slope, scale * ((times[index + 1] ?? time) - time));
    });
    for (const event of events.filter(each => each.kind === 'work'))
        event.bottom = Math.max(tops.get(event.until ?? event.time), event.y + ROW / 2);
    return { height: y + ROW, marks, folds };
}

/** What happened within a fold is not known, so bars stop at it.
 * @param {Element} svg @param {Object[]} events of one lane @param {{height: number, folds: Object[]}} rows */
function drawBars(svg, events, { height, folds }) {
    const bar = (event, end, attributes) => {
        const bottom = Math.min(end, folds.find(fold => fold.y > event.y)?.y ?? end);
        shape(svg, 'line', { x1: event.x, x2: event.x, y1: event.y, y2: bottom, ...attributes });
    };
    const holds = [];
    events.forEach((event, index) => {
        const later = events.slice(index + 1);
        if (event.kind === 'wait' || event.kind === 'stuck') {
            const end = later[0]?.y ?? height;
            bar(event, end, { stroke: '#fff', 'stroke-width': 4 });
            bar(event, end, { stroke: event.fault ? RED : FAINT, 'stroke-width': 2, 'stroke-dasharray': '2 4' });
        } else if (event.kind === 'hold') {
            const end = later.find(other => other.kind === 'release' && other.key === event.key)?.y ?? height;
            const free = holds.findIndex(busyUntil => busyUntil <= event.y);
            const depth = free < 0 ? holds.length : free;
            holds[depth] = Math.min(end, folds.find(fold => fold.y > event.y)?.y ?? end);
            bar({ x: event.x - 9 - 6 * Math.min(depth, 2), y: event.y }, end, { stroke: event.colour, 'stroke-width': 5 });
        }
    });
}

/** @param {Element} svg @param {Object[]} events @param {Map<number, Object[]>} lanes */
function drawArrows(svg, events, lanes) {
    const numbered = new Map(events.map(event => [event.number, event]));
    for (const event of events) {
        const source = numbered.get(event.from);
        if (source) // What waits for a copy or a kernel waits for the end of its bar.
            arrow(svg, { x: source.x, y: source.bottom <= event.y ? source.bottom : source.y }, event,
                event.fault && source.fault ? RED : '#4a6fa0', 0);
        event.indent = source?.x > event.x ? 16 : 9; // An arrow from the right needs room for its head.
        if (event.kind === 'stuck' && event.peer !== event.lane && lanes.has(event.peer))
            arrow(svg, event, lanes.get(event.peer).slice(-1)[0], RED, 36);
    }
}

/** @param {Element} svg @param {Object} event @param {number} room for its label */
function drawEvent(svg, event, room) {
    const fitting = Math.floor((room - event.indent) / CHARACTER);
    const label = event.label.length > fitting ? `${event.label.slice(0, fitting - 1)}\u2026` : event.label;
    event.element = shape(svg, 'g');
    shape(event.element, 'title').textContent = event.label;
    shape(event.element, 'rect', { x: event.x + event.indent - 1, y: event.y - 6, width: label.length * CHARACTER + 2, height: 12,
        fill: '#fff', 'fill-opacity': event.kind === 'work' ? 0 : 0.65, rx: 3 });
    if (event.kind !== 'note')
        shape(event.element, 'circle', { cx: event.x, cy: event.y, r: event.fault ? 5 : 3.5, fill: event.fault ? RED : INK });
    words(event.element, event.x + event.indent, event.y, label, event.fault ? { fill: RED, 'font-weight': 'bold' }
        : event.kind === 'note' ? { fill: FAINT, 'font-style': 'italic' } : {});
}

/** Gives each event its place and its element.
 * @param {Object} picture @param {number} screenWidth
 * @returns {{heading: SVGElement, body: SVGElement, cursor: SVGElement}} */
function drawTimeline(picture, screenWidth) {
    const { events } = picture;
    const inLanes = events.filter(event => event.kind !== 'note');
    const lanes = new Map([...new Set(inLanes.map(event => event.lane))].sort((a, b) => a - b)
        .map(lane => [lane, inLanes.filter(event => event.lane === lane)]));
    const left = picture.clock === 'steps' ? 0 : MARGIN;
    const wanted = 44 + CHARACTER * Math.max(12, ...inLanes.map(event => Math.min(event.label.length, 34)));
    const column = Math.floor(Math.min(wanted, Math.max(left > 0 ? 92 : 110, (screenWidth - left) / lanes.size)));
    const width = Math.max(left + column * lanes.size + 24, 440);
    const rows = placeRows(picture);
    const heading = canvas(width, 26);
    const body = canvas(width, rows.height);
    const cursor = shape(body, 'rect', { class: 'cursor', height: ROW, width: column, fill: '#ffe98a' });

    for (const { y, label } of rows.marks) {
        shape(body, 'line', { x2: width, y1: y, y2: y, stroke: '#e2e6eb' });
        words(body, 4, y + ROW / 2, label, { fill: FAINT });
    }
    const keys = [...new Set(events.map(event => event.key).filter(key => key !== undefined))];
    for (const event of events)
        Object.assign(event, { x: left, colour: colourOf(keys.indexOf(event.key)) });
    [...lanes].forEach(([lane, own], index) => {
        const x = left + index * column + 28;
        words(heading, x - 6, 12, laneName(picture, lane), { 'font-weight': 'bold', fill: colourOf(index) });
        shape(body, 'line', { x1: x, x2: x, y2: rows.height, stroke: '#b6bec9', 'stroke-width': 2 });
        for (const event of own) {
            event.x = x;
            if (event.kind === 'work')
                shape(body, 'rect', { x: x - 8, y: event.y - ROW / 2, width: column - 16, height: event.bottom - event.y + ROW / 2,
                    fill: colourOf(index), 'fill-opacity': 0.14, stroke: colourOf(index), rx: 3 });
        }
        drawBars(body, own, rows);
    });
    shape(heading, 'line', { x2: width, y1: 25, y2: 25, stroke: '#d5dae1' });
    for (const { y, folded } of rows.folds) {
        shape(body, 'rect', { y: y + 2, width, height: ROW - 4, fill: '#eef0f3' });
        words(body, 28, y + ROW / 2, `\u22ee ${folded.toLocaleString('en')} step${folded > 1 ? 's' : ''} not shown`, { fill: FAINT });
    }
    drawArrows(body, events, lanes);
    for (const event of events)
        drawEvent(body, event, event.kind === 'note' ? width - left - 4 : column - (keys.length > 0 ? 22 : 2));
    body.append(...body.querySelectorAll('.head')); // No label may hide where an arrow ends.
    return { heading, body, cursor };
}
