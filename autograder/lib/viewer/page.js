// Stepping through a picture, with its source beside it. All that comes from the run is set as text.
/* global ROW, canvas, shape, drawTimeline, drawMemory, wasteOf, laneName */
'use strict';

/** @param {string} id @returns {HTMLElement} */
const byId = id => document.getElementById(id);

const picture = JSON.parse(byId('picture').textContent);
const { events } = picture;
events.forEach((event, index) => {
    event.folded = event.number - (events[index - 1]?.number ?? 0) - 1;
});
events.sort((one, other) => one.time - other.time);
const timeline = drawTimeline(picture, 0.62 * document.documentElement.clientWidth);
let current = 0;
let shownFile;

/** Goes to the first such event after this one, round the end. @param {function(Object): boolean} isWanted */
function goToNext(isWanted) {
    const found = events.findIndex((event, index) => index > current && isWanted(event));
    goTo(found >= 0 ? found : events.findIndex(isWanted));
}

/** @param {number} file @returns {HTMLElement[]} a row for each of its lines */
function rowsOf(file) {
    return picture.files[file].text.replace(/\n$/, '').split('\n').map((text, index) => {
        const isHere = event => event.line?.[0] === file && event.line[1] === index + 1;
        const row = document.createElement('div');
        row.textContent = text;
        row.classList.toggle('ran', events.some(isHere));
        row.classList.toggle('blamed', events.some(event => event.fault && isHere(event)));
        row.onclick = () => goToNext(isHere);
        return row;
    });
}

/** Scrolls only the pane, never a page that holds this one. @param {HTMLElement} pane @param {Element} element */
function reveal(pane, element) {
    const [outer, inner] = [pane, element].map(each => each.getBoundingClientRect());
    if (inner.top < outer.top + 3 * ROW || inner.bottom > outer.bottom - 3 * ROW)
        pane.scrollTop += inner.top - outer.top - outer.height / 2;
    if (pane.id === 'timeline' && (inner.left < outer.left || inner.right > outer.right))
        pane.scrollLeft += inner.left - outer.left - outer.width / 3;
}

/** @param {{line?: number[], caller?: number[]}} event */
function showSource({ line, caller }) {
    const file = line?.[0] ?? shownFile ?? 0;
    if (file !== shownFile && picture.files[file]) {
        shownFile = file;
        byId('file').textContent = picture.files[file].name;
        byId('source').replaceChildren(...rowsOf(file));
    }
    [...byId('source').children].forEach((row, index) => {
        row.classList.toggle('current', line?.[1] === index + 1);
        row.classList.toggle('caller', caller?.[0] === file && caller[1] === index + 1);
        if (line?.[1] === index + 1)
            reveal(byId('source'), row);
    });
}

/** @param {number} index */
function goTo(index) {
    const event = events[index];
    if (!event)
        return;
    current = index;
    const place = ([file, line]) => `${picture.files[file].name}:${line}`;
    const headline = document.createElement('b');
    headline.textContent = `${event.kind === 'note' ? '' : `${laneName(picture, event.lane)}: `}${event.label}`;
    byId('step').replaceChildren(headline, `Step ${index + 1} of ${events.length}`,
        event.line ? `, at ${place(event.line)}` : '', event.caller ? `, called from ${place(event.caller)}` : '',
        `. ${event.detail ?? ''}`);
    showSource(event);

    byId('memory').replaceChildren(...event.memory ? [drawMemory(picture, index)] : []);
    byId('memory').hidden = !event.memory;
    byId('download-memory').disabled = !event.memory;
    timeline.cursor.setAttribute('x', Math.max(event.x - 28, 0));
    timeline.cursor.setAttribute('y', event.y - ROW / 2);
    reveal(byId('timeline'), timeline.cursor);
}

/** @param {string} name @param {SVGElement[]} parts, to go one below another */
function save(name, parts) {
    const heights = parts.map(part => Number(part.getAttribute('height')));
    const svg = canvas(parts[0].getAttribute('width'), heights.reduce((sum, height) => sum + height));
    svg.setAttribute('viewBox', `0 0 ${svg.getAttribute('width')} ${svg.getAttribute('height')}`);
    parts.forEach((part, index) => shape(svg, 'g', { transform: `translate(0 ${heights[index - 1] ?? 0})` })
        .append(...part.cloneNode(true).children));
    svg.querySelector('.cursor')?.remove();
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' }));
    link.download = name;
    link.click();
}

const back = () => goTo(current - 1);
const forward = () => goTo(current + 1);
const nextFault = () => goToNext(event => event.fault);
const keyActions = new Map([['ArrowLeft', back], ['ArrowUp', back], ['ArrowRight', forward], ['ArrowDown', forward],
    ['Home', () => goTo(0)], ['End', () => goTo(events.length - 1)], ['f', nextFault], ['F', nextFault]]);
document.onkeydown = press => {
    if (keyActions.has(press.key) && !press.ctrlKey && !press.metaKey && !press.altKey) {
        press.preventDefault();
        keyActions.get(press.key)();
    }
};
byId('previous').onclick = back;
byId('next').onclick = forward;
byId('fault').onclick = nextFault;
byId('fault').hidden = !events.some(event => event.fault);
byId('download').onclick = () => save('timeline.svg', [timeline.heading, timeline.body]);
byId('download-memory').onclick = () => save('memory.svg', [byId('memory').firstChild]);
byId('download-memory').hidden = !events.some(event => event.memory);
events.forEach((event, index) => {
    event.element.onclick = () => goTo(index);
});

document.title = byId('title').textContent = picture.title;
byId('subject').textContent = picture.subject;
byId('verdict').textContent = picture.verdict;
byId('verdict').hidden = !picture.verdict;
byId('verdict').classList.toggle('fault', picture.fault);
byId('timeline').append(timeline.heading, timeline.body);
const mostWaste = Math.max(...events.map(wasteOf));
goTo([event => event.fault, event => event.memory && wasteOf(event) === mostWaste, event => event.line, () => true]
    .map(isWanted => events.findIndex(isWanted)).find(index => index >= 0));
