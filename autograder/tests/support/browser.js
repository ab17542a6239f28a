// node browser.js PAGE STEP...
// Opens a page in headless Chromium, with its profile and downloads in the current folder. Steps:
//   type=TEXT  press=KEY  click=SELECTOR  print=EXPRESSION  reload  download=FILE  shot=FILE  run=COMMAND
// An error in the page's script ends it with status 1.
'use strict';

const { execFileSync, spawn } = require('child_process');
const { EventEmitter, once } = require('events');
const fs = require('fs');
const path = require('path');
const { pathToFileURL } = require('url');

const KEY_CODES = { Tab: 9, Enter: 13 };
const [page, ...steps] = process.argv.slice(2);

// Chromium's sandbox does not start as root, and it opens only the test's own page.
const chromium = spawn('chromium', ['--headless', '--no-sandbox', '--disable-gpu', '--disable-dev-shm-usage',
    '--disable-background-networking', '--disable-component-update', '--host-resolver-rules=MAP * ~NOTFOUND',
    '--remote-debugging-pipe', `--user-data-dir=${path.resolve('profile')}`, '--window-size=1366,850'],
{ stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
const events = new EventEmitter();
let unread = '';
let lastId = 0;
let sessionId;

function fail(why) {
    console.error(why);
    chromium.kill();
    process.exit(1);
}

chromium.stdio[4].setEncoding('utf8').on('data', chunk => {
    const messages = (unread + chunk).split('\0');
    unread = messages.pop();
    for (const message of messages.map(text => JSON.parse(text)))
        events.emit(message.method || `reply ${message.id}`, message.params || message);
});
events.on('Runtime.exceptionThrown', thrown => fail(JSON.stringify(thrown)));
setTimeout(() => fail('Chromium took too long.'), 120000).unref();

async function send(method, params = {}) {
    chromium.stdio[3].write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
    const [reply] = await once(events, `reply ${lastId}`);
    if (reply.error || reply.result.exceptionDetails)
        fail(JSON.stringify(reply));
    return reply.result;
}

const evaluate = async expression =>
    (await send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true, userGesture: true })).result.value;
const load = (method, params) => Promise.all([once(events, 'Page.loadEventFired'), send(method, params)]);
const press = key => send('Input.dispatchKeyEvent',
    { type: 'keyDown', key, text: key.length === 1 ? key : undefined, windowsVirtualKeyCode: KEY_CODES[key] });

const actions = {
    press,
    async type(text) {
        for (const key of text)
            await press(key);
    },
    click: selector => evaluate(`document.querySelector(${JSON.stringify(selector)}).click()`),
    print: async expression => console.log(await evaluate(expression)),
    run: command => execFileSync('bash', ['-ec', command], { stdio: 'inherit' }),
    reload: () => load('Page.reload'),
    async download(file) {
        await send('Browser.setDownloadBehavior', { behavior: 'allowAndName', downloadPath: process.cwd(), eventsEnabled: true });
        const done = new Promise(resolve => events.on('Browser.downloadProgress', step => step.state === 'completed' && resolve(step.guid)));
        await actions.click('#download');
        fs.renameSync(await done, file);
    },
    shot: async file => fs.writeFileSync(file, (await send('Page.captureScreenshot')).data, 'base64'),
};

async function main() {
    const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
    ({ sessionId } = await send('Target.attachToTarget', { targetId, flatten: true }));
    await send('Page.enable');
    await send('Runtime.enable');
    await send('Emulation.setFocusEmulationEnabled', { enabled: true });
    await load('Page.navigate', { url: pathToFileURL(page).href });
    for (const step of steps) {
        const [name] = step.split('=', 1);
        await actions[name](step.slice(name.length + 1));
    }
    sessionId = undefined;
    await send('Browser.close');
    process.exitCode = 0;
}

process.exitCode = 1;
main().catch(fail);
