// The process of one contender. measure.js starts it, and asks for each sample and then for the check.
const [file, caseName, name] = process.argv.slice(2);
const contender = await (await import(file))[caseName].contenders[name]();
let runs = 0;

async function time(count) {
  runs += count;
  const began = performance.now();
  const running = contender.run(count);
  if (running) await running;
  return performance.now() - began;
}

async function answer({ run, singles }) {
  if (run) return time(run);
  if (!singles) return Promise.resolve(contender.check(runs)).then(() => true);
  const times = [];
  while (times.length < singles) times.push(await time(1));
  return times;
}

process.on('message', async (request) => process.send(await answer(request)));
process.on('disconnect', () => process.exit());
process.send(true);
