// Times what a designer does on a level of 200×200 rooms with art. `scripts/check-report --bench` runs this.
//
// An answer lasts from its event until the canvas's pixels can be read and the page is laid out. If the picture
// is not complete by then, more frames follow. Both are timed in processor time of the page's main thread, to
// which other programs add little. The time until the picture is complete is that of the clock.
const { reportOn, launch, largeGame } = require("./desk.cjs");

const STEPS = 100;

// Runs in the page. It does each action once the last is painted, and marks the trace around each piece of work.
async function act(actions) {
  const frame = window.plainFrame ??= window.requestAnimationFrame.bind(window);
  const marked = (name, work) => {
    console.timeStamp(name);
    work();
    $("map").getContext("2d").getImageData(0, 0, 1, 1);
    document.body.getBoundingClientRect();
    console.timeStamp("end");
  };
  window.requestAnimationFrame = (work) => frame(() => marked("frame", work));
  const waits = [];
  for (const { key, slider, wheel } of actions) {
    await new Promise((done) => frame(() => setTimeout(done)));
    const began = performance.now();
    marked("answer", () => {
      if (key) $("map").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      else if (wheel) $("map").dispatchEvent(new WheelEvent("wheel", { deltaY: wheel, clientX: 400, clientY: 400 }));
      else Object.assign($("step"), { value: slider }).dispatchEvent(new Event("input"));
    });
    const isAtOnce = $("map").ariaBusy !== "true";
    while ($("map").ariaBusy === "true") await new Promise(frame);
    waits.push({ isAtOnce, milliseconds: performance.now() - began });
  }
  return waits;
}

async function measure(browser, page, name, actions) {
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  const waits = await page.evaluate(act, actions);
  const marks = JSON.parse(await browser.stopTracing()).traceEvents.filter((event) => event.name === "TimeStamp").sort((a, b) => a.ts - b.ts);
  const times = (word) => marks.flatMap((mark, index) => (mark.args.data.message === word && marks[index + 1] ? [(marks[index + 1].tts - mark.tts) / 1000] : []));
  const answers = times("answer").sort((a, b) => a - b);
  const figures = [
    `median ${answers[answers.length >> 1].toFixed(1)} ms`,
    `slowest ${answers.at(-1).toFixed(1)} ms`,
    `slowest later frame ${Math.max(0, ...times("frame")).toFixed(1)} ms`,
    `${waits.filter((wait) => wait.isAtOnce).length} of ${waits.length} complete at once`,
    `all within ${Math.max(...waits.map((wait) => wait.milliseconds)).toFixed(0)} ms`,
  ];
  console.log(`${name}: ${figures.join(", ")}`);
}

const keys = (...all) => all.map((key) => ({ key }));

async function main() {
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  await page.goto(`${reportOn("bench", largeGame()).url}#level=large&step=5000`);
  await page.waitForSelector("#map[aria-busy=false]");
  for (const presses of [0, 2, 2, 2]) {
    await page.evaluate(act, [{ slider: 5000 }, ...keys(..."+".repeat(presses))]);
    console.log(`rooms of ${(await page.evaluate(() => view.board.camera.size[0])).toFixed(1)} px`);
    await measure(browser, page, "  steps", keys(...Array(STEPS).fill("ArrowRight")));
    await measure(browser, page, "  Home, End and the slider", [...keys("End", "Home", "End"), ...[2000, 9000, 8800, 5000].map((slider) => ({ slider }))]);
    if (presses) await measure(browser, page, "  panning", keys(..."ddsswwaa"));
  }
  await measure(browser, page, "zooming", [...keys(..."0++++++------"), ...[-100, -100, -100, 100, 100, 100].map((wheel) => ({ wheel }))]);
  await browser.close();
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
