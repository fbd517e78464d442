// The process of one contender. measure.js starts it, and asks for each sample and then for the check.
const [file, caseName, name] = process.argv.slice(2);
const contender = await (await import(file))[caseName].contenders[name]();
let runs = 0;

async function answer({ run: count, check }) {
  if (check) {
    await contender.check(runs);
    return true;
  }
  runs += count;
  const began = performance.now();
  await contender.run(count);
  return performance.now() - began;
}

process.on('message', async (request) => process.send(await answer(request)));
process.on('disconnect', () => process.exit());
process.send(true);
