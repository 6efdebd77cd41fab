// Times a step on a level of 200×200 rooms with art. `scripts/check-report --bench` runs this.
//
// A step is timed from its key until the canvas's pixels can be read and the page is laid out. The same steps
// are taken several times, each time with nothing painted ahead, and a step's best time counts. That takes
// out most of what other programs add.
const { reportOn, launch, largeGame } = require("./desk.cjs");

const STEPS = 150;
const ROUNDS = 5;

function timeSteps(count) {
  const timed = (act) => {
    const began = performance.now();
    act();
    $("map").getContext("2d").getImageData(0, 0, 1, 1);
    document.body.getBoundingClientRect();
    return performance.now() - began;
  };
  goToStep(0);
  goToStep(5000);
  const anew = timed($("reading").onchange);
  const step = () => $("map").dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  return [anew, ...Array.from({ length: count }, () => timed(step))];
}

async function main() {
  const browser = await launch();
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  await page.goto(reportOn("bench", largeGame()).url);
  await page.waitForSelector("#map");
  for (const presses of [0, 2, 2, 2]) {
    for (let press = 0; press < presses; press++) await page.keyboard.press("+");
    const width = await page.evaluate(() => view.board.camera.size[0]);
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) rounds.push(await page.evaluate(timeSteps, STEPS));
    const [anew, ...steps] = rounds[0].map((_, step) => Math.min(...rounds.map((times) => times[step])));
    steps.sort((a, b) => a - b);
    const [median, slowest] = [steps[STEPS / 2], steps.at(-1)].map((time) => time.toFixed(1));
    console.log(`rooms of ${width.toFixed(1)} px: a step takes ${median} ms, the slowest ${slowest} ms, and painting all anew ${anew.toFixed(0)} ms`);
  }
  await browser.close();
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
