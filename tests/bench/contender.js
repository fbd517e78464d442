// The process of one contender. measure.js starts it, and asks for each sample and then for the check.
const [file, caseName, name] = process.argv.slice(2);
const contender = await (await import(file))[caseName].contenders[name]();
let runs = 0;

async function time(count) {
  runs += count;
  const began = performance.now();
  const running = contender.run(count);
  // One that runs in a browser times itself, so that the way there and back does not count.
  return (running ? (await running)?.ms : undefined) ?? performance.now() - began;
}

async function answer({ warm, run, singles }) {
  // The first steps find the caches as the last contender left them. That would count most against the slowest
  // contender, whose samples have the fewest steps.
  if (warm) await time(warm);
  if (run) return time(run);
  if (!singles) return Promise.resolve(contender.check(runs)).then(() => true);
  const times = [];
  while (times.length < singles) times.push(await time(1));
  return times;
}

process.on('message', async (request) => process.send(await answer(request)));
process.on('disconnect', () => process.exit());
process.send(true);
