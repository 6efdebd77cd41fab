// Times a step on a level of 200×200 rooms with art. `scripts/check-report --bench` runs this.
//
// A step is timed from its key until the canvas's pixels can be read and the page is laid out. The
// processor's time is that of the page's main thread, and holds on a busy machine too.
const { reportOn, launch, largeGame } = require("./desk.cjs");

const STEPS = 300;

function timeSteps(count) {
  const times = [];
  for (let step = 0; step < count; step++) {
    const began = performance.now();
    $("map").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    $("map").getContext("2d").getImageData(0, 0, 1, 1);
    document.body.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times.sort((a, b) => a - b);
}

async function main() {
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  await page.goto(`${reportOn("bench", largeGame()).url}#level=large&step=5000`);
  await page.waitForSelector("#map");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const processorTime = async () => (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  for (const presses of [0, 2, 2, 2]) {
    for (let press = 0; press < presses; press++) await page.keyboard.press("+");
    const width = await page.evaluate(() => view.board.camera.size[0]);
    const before = await processorTime();
    const times = await page.evaluate(timeSteps, STEPS);
    const mean = (1000 * (await processorTime() - before)) / STEPS;
    const [median, high, most] = [0.5, 0.99, 1].map((share) => times[Math.ceil(share * STEPS) - 1].toFixed(1));
    console.log(`rooms of ${width.toFixed(1)} px: median ${median} ms, 99th percentile ${high} ms, most ${most} ms; processor ${mean.toFixed(1)} ms a step`);
  }
  await browser.close();
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
