// Times a step on a level of 200×200 rooms with art. `scripts/check-report --bench` runs this.
//
// A step lasts from its key until the canvas's pixels can be read and the page is laid out. Its time is the
// processor time of the page's main thread, to which other programs add little.
const { reportOn, launch, largeGame } = require("./desk.cjs");

const STEPS = 100;

// Runs in the page.
function draw(isStep) {
  if (isStep) $("map").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  else $("reading").onchange();
  $("map").getContext("2d").getImageData(0, 0, 1, 1);
  document.body.getBoundingClientRect();
}

async function main() {
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  await page.goto(`${reportOn("bench", largeGame()).url}#level=large&step=5000`);
  await page.waitForSelector("#map");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const now = async () => 1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  const timed = async (isStep) => {
    const began = await now();
    await session.send("Runtime.evaluate", { expression: `(${draw})(${isStep})` });
    return await now() - began;
  };
  for (const presses of [0, 2, 2, 2]) {
    for (let press = 0; press < presses; press++) await page.keyboard.press("+");
    const width = await page.evaluate(() => view.board.camera.size[0]);
    const anew = await timed(false);
    const steps = [];
    while (steps.length < STEPS) steps.push(await timed(true));
    steps.sort((a, b) => a - b);
    const [median, high, slowest] = [steps[STEPS / 2], steps[0.95 * STEPS - 1], steps.at(-1)].map((time) => time.toFixed(1));
    console.log(`rooms of ${width.toFixed(1)} px: median ${median} ms, 95% within ${high} ms, slowest ${slowest} ms; painting all anew ${anew.toFixed(0)} ms`);
  }
  await browser.close();
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
